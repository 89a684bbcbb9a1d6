// Bundles the studio, with all its libraries, into dist/studio.
import { rmSync } from "node:fs";
import { build } from "esbuild";

const shared = { outdir: "dist/studio", bundle: true, minify: true, target: "es2022", logLevel: "error" };

rmSync(shared.outdir, { recursive: true, force: true });
await build({
  ...shared,
  entryPoints: ["web/main.tsx", "web/index.html", "web/icon.svg"],
  loader: { ".html": "copy", ".svg": "copy", ".ttf": "file" },
  splitting: true,
  format: "esm",
});
// GraphiQL's editors check and complete text in workers, which web/views/Api.tsx starts by these names.
await build({
  ...shared,
  entryPoints: {
    "editor.worker": "monaco-editor/editor/editor.worker.js",
    "json.worker": "monaco-editor/languages/features/json/json.worker.js",
    "graphql.worker": "monaco-graphql/esm/graphql.worker.js",
  },
});
