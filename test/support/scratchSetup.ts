import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), "spangraph-"));
  provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true });
}
