import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inject } from "vitest";

/** A new folder that holds these files, by relative path. It is removed after the tests. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(inject("scratch"), "t-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
