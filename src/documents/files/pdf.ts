import { fileURLToPath } from "node:url";
import { SpangraphError } from "../../SpangraphError.ts";
import { isBlank } from "../checkText.ts";
import type { DocumentInput } from "../DocumentInput.ts";
import { type Fragment, type Page, readingOrder } from "./pageLayout.ts";
import { joinLines, withoutRunningLines } from "./pdfText.ts";

const resource = (folder: string) =>
  `${fileURLToPath(new URL(folder, import.meta.resolve("pdfjs-dist/package.json")))}/`;

export async function pdfDocument(file: string, bytes: Buffer): Promise<DocumentInput> {
  const { getDocument, Util } = await import("pdfjs-dist/legacy/build/pdf.mjs");
  const loading = getDocument({
    data: new Uint8Array(bytes),
    cMapUrl: resource("cmaps"),
    standardFontDataUrl: resource("standard_fonts"),
    stopAtErrors: true,
    verbosity: 0,
  });
  try {
    const pdf = await loading.promise;
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { transform, height } = page.getViewport({ scale: 1 });
      const fragments = (await page.getTextContent()).items.flatMap((item): Fragment[] => {
        if (!("str" in item) || !item.str.trim()) return [];
        const [, , c, d, left, y] = Util.transform(transform, item.transform);
        return [{ text: item.str, left, right: left + item.width, y, size: Math.hypot(c, d) }];
      });
      pages.push({ height, fragments });
      page.cleanup();
    }
    const document = joinLines(withoutRunningLines(pages).map(readingOrder));
    if (!isBlank(document.text)) return document;
    throw new SpangraphError(
      "FILE_SCANNED",
      `${file} has no text, only pictures of pages; run it through OCR first.`,
    );
  } catch (cause) {
    if ((cause as Error).name !== "PasswordException") throw cause;
    throw new SpangraphError("FILE_ENCRYPTED", `${file} is encrypted; save a copy without the password.`, {
      cause,
    });
  } finally {
    await loading.destroy();
  }
}
