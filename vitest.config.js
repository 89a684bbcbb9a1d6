import { defineConfig } from "vitest/config";

export default defineConfig({
  // Apollo loads graphql's CommonJS build, and graphql refuses objects made by a second copy of itself.
  resolve: { alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }] },
  test: { include: ["test/**/*.test.ts"], testTimeout: 180_000, hookTimeout: 300_000 },
});
