import { basename, extname } from "node:path";
import { gunzipSync } from "node:zlib";
import { SpangraphError } from "../../SpangraphError.ts";
import type { DocumentInput, Reading } from "../DocumentInput.ts";
import { decodeText } from "../readTextFile.ts";
import { KNOWN_EXTENSIONS, kindOf, MAX_FILE_SIZE, withoutGzip } from "./kinds.ts";
import type { TableOptions } from "./records.ts";

export interface SourceFile {
  /** Gives its kind, and stands for it in messages. */
  name: string;
  /** The id of its document, if it holds only one. */
  id: string;
  bytes: Uint8Array;
  options: TableOptions;
}

/** An Office file with a password is not a zip archive but a compound file, as the old formats are. */
const COMPOUND_FILE = "d0cf11e0";

function asText(name: string, bytes: Buffer): string {
  const text = decodeText(bytes);
  // A stray NUL is only a control character.
  if (text.replaceAll("\0", "").length >= 0.99 * text.length) return text;
  throw new SpangraphError(
    "FILE_UNSUPPORTED",
    `${name} is binary, or UTF-16 without a byte-order mark; save it as UTF-8.`,
  );
}

async function asArchive(name: string, bytes: Buffer): Promise<Buffer> {
  if (bytes.toString("hex", 0, 4) === COMPOUND_FILE) {
    throw new SpangraphError(
      "FILE_ENCRYPTED",
      `${name} is encrypted, or in an old Office format; save a copy without the password.`,
    );
  }
  let size = 0;
  const { unzipSync } = await import("fflate");
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  if (size > MAX_FILE_SIZE) throw tooLarge(name);
  return bytes;
}

export const tooLarge = (name: string) =>
  new SpangraphError("FILE_TOO_LARGE", `${name} holds more than ${MAX_FILE_SIZE / 2 ** 20} MB; split it.`);

async function parse({ name, id, bytes: packed, options }: SourceFile): Promise<Reading[]> {
  const plainName = withoutGzip(name);
  const bytes =
    name === plainName
      ? Buffer.from(packed.buffer, packed.byteOffset, packed.byteLength)
      : gunzipSync(packed, { maxOutputLength: MAX_FILE_SIZE });
  const title = basename(plainName, extname(plainName)).replaceAll("_", " ");
  const single = (document: DocumentInput) => [
    { place: name, document: { id, ...document, title: document.title ?? title } },
  ];
  // Each parser's libraries are loaded only for its kind of file.
  switch (kindOf(name) ?? (extname(plainName) === "" ? "text" : undefined)) {
    case "text":
      return single({ text: asText(name, bytes) });
    case "markdown":
      return single((await import("./markup.ts")).markdownDocument(asText(name, bytes)));
    case "html":
      return single((await import("./markup.ts")).htmlDocument(bytes));
    case "docx":
      return single(await (await import("./markup.ts")).docxDocument(await asArchive(name, bytes)));
    case "pdf":
      return single(await (await import("./pdf.ts")).pdfDocument(name, bytes));
    case "csv":
      return (await import("./tables.ts")).csvDocuments(name, asText(name, bytes), options);
    case "xlsx":
      return (await import("./tables.ts")).xlsxDocuments(name, await asArchive(name, bytes), options);
    case "json":
    case "jsonLines":
      return (await import("./json.ts")).jsonDocuments(
        name,
        asText(name, bytes),
        options,
        kindOf(name) === "jsonLines",
      );
    case undefined:
      throw new SpangraphError(
        "FILE_UNSUPPORTED",
        `${name} is not a kind of file that can be read; save it as one of ${KNOWN_EXTENSIONS}.`,
      );
  }
}

/** The documents in a file. A file that cannot be read gives the reason, and never throws. */
export default async function parseFile(file: SourceFile): Promise<Reading[]> {
  const failure = ({ code, message }: SpangraphError) => [{ place: file.name, error: { code, message } }];
  try {
    const readings = await parse(file);
    return readings.length > 0
      ? readings
      : failure(
          new SpangraphError("EMPTY_TEXT", `${file.name} has no rows or records; add some or leave it out.`),
        );
  } catch (error) {
    if (error instanceof SpangraphError) return failure(error);
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return failure(tooLarge(file.name));
    const reason = String((error as Error).message)
      .split("\n")[0]!
      .slice(0, 200);
    return failure(
      new SpangraphError(
        "FILE_CORRUPT",
        `${file.name} is damaged, or is not what its name says (${reason}); save it again.`,
      ),
    );
  }
}
