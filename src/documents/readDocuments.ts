import { readFile as readBytes, readdir, stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { SpangraphError } from "../SpangraphError.ts";
import type { Reading } from "./DocumentInput.ts";
import { kindOf, MAX_FILE_SIZE } from "./files/kinds.ts";
import { tooLarge } from "./files/parseFile.ts";
import { readFile } from "./files/readFile.ts";
import type { TableOptions } from "./files/records.ts";

export interface ReadOptions extends TableOptions {
  /** A file's id is its path from here. The working directory, unless given. */
  root?: string;
  /** Told of each file in a folder that is not of a kind that can be read. */
  onSkip?(path: string): void;
}

function unreadable(place: string, cause: unknown): Reading {
  const isMissing = (cause as NodeJS.ErrnoException).code === "ENOENT";
  const message = isMissing
    ? `There is no file or folder ${place}.`
    : `Could not read ${place} (${(cause as Error).message}).`;
  return { place, error: cause instanceof SpangraphError ? cause : { code: "FILE_UNREADABLE", message } };
}

async function* readPath(path: string, options: ReadOptions): AsyncGenerator<Reading> {
  const { root = ".", onSkip, textColumn, idColumn, titleColumn, dateColumn, dateOrder } = options;
  try {
    const status = await stat(path);
    if (!status.isDirectory()) {
      if (status.size > MAX_FILE_SIZE) throw tooLarge(path);
      const id = relative(root, path).replaceAll(sep, "/");
      yield* await readFile({
        name: path,
        id,
        bytes: await readBytes(path),
        options: { textColumn, idColumn, titleColumn, dateColumn, dateOrder },
      });
      return;
    }
    // Hidden files are skipped, and so are the lock files of Office.
    const entries = (await readdir(path, { withFileTypes: true })).filter(
      ({ name }) => !/^(\.|~\$)/.test(name),
    );
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (entry.isDirectory() || kindOf(entry.name)) yield* readPath(join(path, entry.name), options);
      else onSkip?.(join(path, entry.name));
    }
  } catch (cause) {
    yield unreadable(path, cause);
  }
}

/** The documents in files and folders, one at a time. One that cannot be read does not stop the others. */
export async function* readDocuments(
  paths: readonly string[],
  options: ReadOptions = {},
): AsyncGenerator<Reading> {
  for (const path of paths) yield* readPath(path, options);
}
