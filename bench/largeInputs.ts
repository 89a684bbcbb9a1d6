import { PDFDocument, StandardFonts } from "pdf-lib";
import { sentenceSpans } from "../src/documents/sentences.ts";

const PAGE = { lines: 48, characters: 90 };

interface LargeInput {
  /** The full size, in `unit`. */
  size: number;
  unit: string;
  extension: string;
  /** The contents of the files, each of a size that one upload takes. */
  make(texts: readonly string[], size: number): Promise<(string | Uint8Array)[]>;
}

async function makePdf(texts: readonly string[], pages: number): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  // The standard fonts have little beyond ASCII.
  const plain = texts.join("\n").replace(/[^\n -~]/g, "");
  const lines = plain.match(new RegExp(`\\S.{0,${PAGE.characters}}(?=\\s)`, "g"))!;
  for (let page = 0; page < pages; page++) {
    const text = lines.slice(page * PAGE.lines, (page + 1) * PAGE.lines).join("\n");
    pdf.addPage().drawText(text, { font, size: 11, lineHeight: 15, x: 50, y: 780 });
  }
  return pdf.save();
}

function makeLines(texts: readonly string[], count: number): string[] {
  const all = texts.flatMap((text) => sentenceSpans(text).map(({ start, end }) => text.slice(start, end)));
  const rows = Array.from({ length: count }, (_, id) =>
    JSON.stringify({ id: String(id), text: all[id % all.length] }),
  );
  return Array.from({ length: Math.ceil(count / 10_000) }, () => rows.splice(0, 10_000).join("\n"));
}

export const LARGE_INPUTS: Record<string, LargeInput> = {
  "long-document": {
    size: 10_000_000,
    unit: "characters",
    extension: "txt",
    make: async (texts, size) => [texts.join("\n\n").slice(0, size)],
  },
  "one-liners": {
    size: 100_000,
    unit: "documents",
    extension: "jsonl",
    make: async (texts, size) => makeLines(texts, size),
  },
  pdf: {
    size: 500,
    unit: "pages",
    extension: "pdf",
    make: async (texts, size) => [await makePdf(texts, size)],
  },
};
