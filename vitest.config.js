import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 240_000, hookTimeout: 240_000 };
const WITH_NEO4J = "test/{api,cli,graph,jobs}/*.test.ts";

export default defineConfig({
  // Vite must choose the build of graphql that Node does: graphql refuses objects made by a second copy of itself.
  ssr: { resolve: { conditions: ["module-sync", "node"] } },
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
