import { expect, onTestFinished, test, vi } from "vitest";
import { database } from "../support/database.ts";
import { newQueue } from "../support/queue.ts";
import { serve } from "../support/service.ts";
import { statedDocument } from "../support/statedDocument.ts";

const { ask, service } = await serve();
// Its polling would be counted among the queries.
await service.stop();

const { corpus, ingest } = newQueue();
const towns = Array.from({ length: 30 }, (_, index) => ["Pierre Curie", "VISITED", `Town ${index}`, 0.6]);
await ingest(
  statedDocument("a", [
    ["Irène Curie", "VISITED", "Paris", 0.95],
    ["Marie Curie", "SPOUSE", "Pierre Curie", 0.8],
    ...towns,
  ]),
  statedDocument("b", [
    ["Irene Curie", "VISITED", "Paris", 0.7],
    ["Marie Curie", "VISITED", "北京", 0.7],
    ["Marie Curie", "VISITED", "AC/DC Town", 0.7],
  ]),
  statedDocument("c", [
    ["Irène Curie", "VISITED", "Paris", 0.9],
    ["Marie Curie", "VISITED", "Town", 0.55],
  ]),
);
await newQueue().ingest(statedDocument("a", [["Jacques Curie", "VISITED", "Paris"]]));

const query = (selection, variables = {}, declared = "") =>
  ask(`query ($corpus: String! ${declared}) { ${selection} }`, { corpus, ...variables });
async function search(text, more = "") {
  const { entities } = await query(
    `entities(corpus: $corpus, search: $text ${more}) { nodes { name } }`,
    { text },
    "$text: String",
  );
  return entities.nodes.map(({ name }) => name);
}

test("a fact comes with its ends and all its evidence, the most confident first", async () => {
  const { facts } = await query(`facts(corpus: $corpus, first: 1) { totalCount nodes {
    subject { name type aliases mentionCount } relation object { name } confidence quoteCount
    evidence { totalCount nodes { document { id title } confidence model } } } }`);
  const evidence = (id, confidence) => ({
    document: { id, title: `About ${id}` },
    confidence,
    model: "fixture@1",
  });
  expect(facts).toEqual({
    totalCount: 35,
    nodes: [
      {
        subject: { name: "Irène Curie", type: "Person", aliases: ["Irene Curie"], mentionCount: 3 },
        relation: "VISITED",
        object: { name: "Paris" },
        confidence: 0.95,
        quoteCount: 2,
        evidence: { totalCount: 3, nodes: [evidence("a", 0.95), evidence("c", 0.9), evidence("b", 0.7)] },
      },
    ],
  });
});

test("facts are filtered by relation and confidence", async () => {
  const counts = await query(`spouse: facts(corpus: $corpus, relation: "SPOUSE") { totalCount }
    sure: facts(corpus: $corpus, minConfidence: 0.7) { totalCount } none: facts(corpus: $corpus, relation: "x\`) //") { totalCount }`);
  expect(counts).toEqual({ spouse: { totalCount: 1 }, sure: { totalCount: 4 }, none: { totalCount: 0 } });
});

test.each(["facts(", "entities(", 'entities(search: "town"', 'entities(type: "Place"', "documents("])(
  "pages of %s add up to the whole list",
  async (field) => {
    const page = async (first, after) =>
      (
        await query(
          `list: ${field} corpus: $corpus, first: ${first}, after: $after) { totalCount nodes { id } pageInfo { hasNextPage endCursor } }`,
          { after },
          "$after: String",
        )
      ).list;
    const whole = await page(1000);
    const paged = [];
    for (let next = await page(2); ; next = await page(7, next.pageInfo.endCursor)) {
      paged.push(...next.nodes);
      if (!next.pageInfo.hasNextPage) break;
    }
    expect(paged).toEqual(whole.nodes);
    expect(paged).toHaveLength(whole.totalCount);
  },
);

test("search ignores case, accents and punctuation, and stays in its corpus", async () => {
  expect(await search("CUR")).toEqual(["Pierre Curie", "Marie Curie", "Irène Curie"]);
  expect(await search("curie, irene")).toEqual(["Irène Curie"]);
  expect(await search("北京")).toEqual(["北京"]);
  expect(await search("ac/dc")).toEqual(["AC/DC Town"]);
  expect((await search("town"))[0]).toBe("Town");
  expect(await search("p", 'type: "Place"')).toEqual(["Paris"]);
  for (const syntax of ['"', "*", "_", "paris OR curie", "name:(x~ \\"])
    expect(await search(syntax)).toEqual([]);
});

test("an entity has its facts in both directions", async () => {
  const { entities } = await query('entities(corpus: $corpus, search: "paris") { nodes { id } }');
  const selection =
    "entity(corpus: $corpus, id: $id) { facts { nodes { subject { name } } } out: facts(direction: OUTGOING) { totalCount } }";
  expect(await query(selection, entities.nodes[0], "$id: ID!")).toEqual({
    entity: { facts: { nodes: [{ subject: { name: "Irène Curie" } }] }, out: { totalCount: 0 } },
  });
  expect(await query(selection, { ...entities.nodes[0], corpus: "other" }, "$id: ID!")).toEqual({
    entity: null,
  });
});

test("what does not exist is null or empty", async () => {
  expect(
    await query(
      'job(id: "x") { id } document(corpus: $corpus, id: "x") { id } facts(corpus: "x") { nodes { id } pageInfo { endCursor } }',
    ),
  ).toEqual({
    job: null,
    document: null,
    facts: { nodes: [], pageInfo: { endCursor: null } },
  });
  expect((await ask("{ corpora(first: 1000) { nodes { name threshold } } }")).corpora.nodes).toContainEqual({
    name: corpus,
    threshold: 0.5,
  });
});

test("the number of Cypher queries does not grow with the page", async () => {
  // The API keys are read again once a second, which would be counted too.
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  await ask("{ __typename }");
  async function statementsFor(first) {
    const reads = vi.spyOn(database, "read").mockClear();
    await query(`facts(corpus: $corpus, first: ${first}) { totalCount nodes { quoteCount
      subject { facts { totalCount nodes { id } } } evidence { nodes { document { title text } } } } }`);
    return reads.mock.calls.length;
  }
  expect([await statementsFor(2), await statementsFor(35)]).toEqual([7, 7]);
});
