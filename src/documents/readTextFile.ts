import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { SpangraphError } from "../SpangraphError.ts";

/** Where nothing says otherwise, bytes that are not UTF-8 are Windows-1252. */
export const usualEncoding = (bytes: Uint8Array) => (isUtf8(bytes) ? "utf-8" : "windows-1252");

/** A byte-order mark decides, if there is one. */
export const decodeText = (bytes: Uint8Array) => legacyHookDecode(bytes, usualEncoding(bytes));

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
