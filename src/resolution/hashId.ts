import { hash } from "node:crypto";

/** A 96-bit id that depends only on its parts. */
export function hashId(...parts: (string | number | null)[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 24);
}
