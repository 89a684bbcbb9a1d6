// On Linux, onnxruntime-node's own install script downloads its CUDA provider, and fails the whole installation if
// it cannot. This runs before it and tries the same. If that fails, the script is emptied: the CPU needs none of it.
import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const script = createRequire(import.meta.url)
  .resolve.paths("onnxruntime-node")
  .map((folder) => join(folder, "onnxruntime-node/script/install.js"))
  .find(existsSync);

if (
  script &&
  spawnSync(process.execPath, [script], { env: { ...process.env, npm_package_json: "" } }).status !== 0
) {
  writeFileSync(
    script,
    "// Emptied by Spangraph's installation, since the CUDA provider could not be downloaded.\n",
  );
}
