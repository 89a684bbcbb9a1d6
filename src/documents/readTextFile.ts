import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { SpangraphError } from "../SpangraphError.ts";

/** A byte-order mark decides; without one, bytes that are not UTF-8 are Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
}

/** Reads a text file, which may be gzipped (`.gz`). */
export async function readTextFile(path: string): Promise<string> {
  try {
    const bytes = await readFile(path);
    return decodeText(/\.gz$/i.test(path) ? gunzipSync(bytes) : bytes);
  } catch (cause) {
    throw new SpangraphError("FILE_UNREADABLE", `Could not read ${path} (${(cause as Error).message}).`, {
      cause,
    });
  }
}
