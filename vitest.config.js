import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 240_000, hookTimeout: 240_000 };
const WITH_NEO4J = "test/{api,cli,graph,jobs}/*.test.ts";

export default defineConfig({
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
