// Bundles the studio, with all its libraries, into dist/studio.
import { rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist/studio", { recursive: true, force: true });
await build({
  entryPoints: ["web/main.tsx", "web/index.html", "web/icon.svg"],
  outdir: "dist/studio",
  loader: { ".html": "copy", ".svg": "copy" },
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "error",
});
