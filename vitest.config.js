import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 240_000, hookTimeout: 240_000 };
const WITH_NEO4J = "test/{api,cli,graph,jobs}/*.test.ts";

export default defineConfig({
  // Apollo loads graphql's CommonJS build, and graphql refuses objects made by a second copy of itself.
  resolve: { alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }] },
  test: {
    // Services that share a database also share its queue, and would take each other's jobs.
    fileParallelism: false,
    globalSetup: "test/support/scratchSetup.ts",
    projects: [
      {
        extends: true,
        test: { ...timeouts, name: "library", include: ["test/**/*.test.ts"], exclude: [WITH_NEO4J] },
      },
      {
        extends: true,
        test: {
          ...timeouts,
          name: "service",
          include: [WITH_NEO4J],
          globalSetup: "test/support/neo4jSetup.ts",
        },
      },
    ],
  },
});
