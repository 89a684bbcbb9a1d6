import { expect, test } from "vitest";
import { readDataSet } from "../../src/index.ts";
import { database, newCorpus } from "../support/database.ts";
import { serve } from "../support/service.ts";
import { trainTiny } from "../support/trainTiny.ts";

// Written for this test, and model-labelled.
const documents = await readDataSet("duie", "test/fixtures/chinese.duie.jsonl");
const { out, scores } = await trainTiny(
  documents,
  { width: 32, maxWords: 4 },
  { epochs: 12, batchTokens: 80 },
);
const { ask, ingest } = await serve(out);

test("a DuIE-format set is learnt character by character, multi-slot relations included", () => {
  expect(scores).toMatchObject({ typed: { f1: 1 }, byRelation: { 饰演_inWork: { f1: 1, gold: 3 } } });
});

test("Chinese types and relations reach Neo4j and GraphQL", async () => {
  const corpus = newCorpus();
  await ingest(
    corpus,
    documents.map(({ text }) => ({ text })),
  );
  const rows = await database.read(
    "MATCH (:人物 {corpus: $corpus, name: '陈晓旭'})-[:饰演]->(role:角色) RETURN role.name AS name",
    { corpus },
  );
  expect(rows).toEqual([{ name: "林黛玉" }]);
  const facts =
    'facts(relation: "出生地") { nodes { object { name type } evidence { nodes { object { text start } } } } }';
  const { entities } = await ask(
    `query ($corpus: String!) { entities(corpus: $corpus, search: "鲁迅", type: "人物") { nodes { ${facts} } } }`,
    { corpus },
  );
  expect(entities.nodes[0].facts.nodes).toEqual([
    { object: { name: "绍兴", type: "地点" }, evidence: { nodes: [{ object: { text: "绍兴", start: 7 } }] } },
  ]);
});
