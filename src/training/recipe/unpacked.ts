import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Unpacks a .tar.gz into a folder that lasts as long as `read` does. */
export async function unpacked<T>(archive: string, read: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "spangraph-data-"));
  try {
    execFileSync("tar", ["-xzf", archive, "-C", folder]);
    return await read(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
