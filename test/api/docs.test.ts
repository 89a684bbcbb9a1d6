import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { database } from "../support/database.ts";
import { serve } from "../support/service.ts";

const { ask, ingest } = await serve();
const pages = ["README.md", ...readdirSync("docs").map((page) => `docs/${page}`)].map((path) =>
  readFileSync(path, "utf8"),
);
const examplesIn = (language) =>
  Array.from(
    pages.join("\n").matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs")),
    ([, code]) => code,
  );

await ingest(
  "examples",
  readdirSync("examples/corpus").map((id) => ({ id, text: readFileSync(`examples/corpus/${id}`, "utf8") })),
);

test.each(examplesIn("graphql"))("GraphQL example %# runs", async (query) => {
  expect(await ask(query)).toBeTruthy();
});

test.each(examplesIn("cypher"))("Cypher example %# finds something in the example corpus", async (cypher) => {
  expect(await database.read(cypher)).not.toEqual([]);
});
