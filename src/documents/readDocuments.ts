import { readdir, stat } from "node:fs/promises";
import { basename, extname, join, relative, sep } from "node:path";
import { z } from "zod";
import { jsonLines, parseJson } from "../parseJson.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { readTextFile } from "./readTextFile.ts";

const PLAIN_TEXT = [".txt", ".text", ".md", ".markdown"];
const JSON_LINES = [".jsonl", ".ndjson"];

export interface DocumentInput {
  id?: string | null;
  title?: string | null;
  text?: string | null;
}

const DocumentLine = z.object({
  id: z.union([z.string(), z.int().transform(String)]).nullish(),
  title: z.string().nullish(),
  text: z.string(),
});

/** A document, or why there is none. `place` is its file, and its line where a file holds many. */
export type Reading = { place: string; document: DocumentInput } | { place: string; error: SpangraphError };

export interface ReadOptions {
  /** A file's id is its path from here. The working directory, unless given. */
  root?: string;
  /** Told of each file in a folder that is not of a kind that can be read. */
  onSkip?(path: string): void;
}

const withoutGzip = (path: string) => path.replace(/\.gz$/i, "");
const kindOf = (path: string) => extname(withoutGzip(path)).toLowerCase();
const isKnownKind = (path: string) => [...PLAIN_TEXT, ...JSON_LINES].includes(kindOf(path));

function failure(place: string, error: unknown): Reading {
  if (error instanceof SpangraphError) return { place, error };
  throw error;
}

async function* readFile(path: string, root: string): AsyncGenerator<Reading> {
  if (!isKnownKind(path) && kindOf(path) !== "") {
    throw new SpangraphError(
      "FILE_UNSUPPORTED",
      `${path} is not plain text or JSON lines; save it as .txt, .md or .jsonl.`,
    );
  }
  const text = await readTextFile(path);
  // A stray NUL is only a control character.
  if (text.replaceAll("\0", "").length < 0.99 * text.length) {
    throw new SpangraphError(
      "FILE_UNSUPPORTED",
      `${path} is binary, or UTF-16 without a byte-order mark; save it as UTF-8.`,
    );
  }
  if (!JSON_LINES.includes(kindOf(path))) {
    const title = basename(withoutGzip(path), extname(withoutGzip(path))).replaceAll("_", " ");
    yield { place: path, document: { id: relative(root, path).replaceAll(sep, "/"), title, text } };
    return;
  }
  for (const { json, line } of jsonLines(text)) {
    const place = `${path}:${line}`;
    try {
      yield { place, document: parseJson(DocumentLine, json, "RECORD_INVALID", place) };
    } catch (error) {
      yield failure(place, error);
    }
  }
}

async function* filesIn(folder: string, onSkip: ReadOptions["onSkip"]): AsyncGenerator<string> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory()) yield* filesIn(path, onSkip);
    else if (isKnownKind(path)) yield path;
    else onSkip?.(path);
  }
}

/** The documents in files and folders, one at a time. One that cannot be read does not stop the others. */
export async function* readDocuments(
  paths: readonly string[],
  { root = ".", onSkip }: ReadOptions = {},
): AsyncGenerator<Reading> {
  for (const path of paths) {
    const status = await stat(path).catch(() => undefined);
    if (!status) {
      yield {
        place: path,
        error: new SpangraphError("FILE_UNREADABLE", `There is no file or folder ${path}.`),
      };
      continue;
    }
    for await (const file of status.isDirectory() ? filesIn(path, onSkip) : [path]) {
      try {
        yield* readFile(file, root);
      } catch (error) {
        yield failure(file, error);
      }
    }
  }
}
