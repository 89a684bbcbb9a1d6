import { extname } from "node:path";

const KINDS = {
  text: [".txt", ".text"],
  markdown: [".md", ".markdown"],
  html: [".html", ".htm", ".xhtml"],
  pdf: [".pdf"],
  docx: [".docx"],
  csv: [".csv", ".tsv"],
  xlsx: [".xlsx"],
  json: [".json"],
  jsonLines: [".jsonl", ".ndjson"],
};
export type FileKind = keyof typeof KINDS;

export const KNOWN_EXTENSIONS = Object.values(KINDS)
  .map(([first]) => first)
  .join(", ");

/** In bytes, also once unpacked. */
export const MAX_FILE_SIZE = 256 * 2 ** 20;

export const withoutGzip = (name: string) => name.replace(/\.gz$/i, "");

export function kindOf(name: string): FileKind | undefined {
  const extension = extname(withoutGzip(name)).toLowerCase();
  return (Object.keys(KINDS) as FileKind[]).find((kind) => KINDS[kind].includes(extension));
}
