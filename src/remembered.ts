import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";

/** Keeps a result in a JSON file, so that a resumed run has the very same one. */
export async function remembered<T>(path: string, make: () => Promise<T>): Promise<T> {
  if (!existsSync(path)) {
    await writeFile(`${path}.partial`, JSON.stringify(await make()));
    await rename(`${path}.partial`, path);
  }
  return JSON.parse(await readFile(path, "utf8"));
}
