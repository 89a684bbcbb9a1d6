import { expect, test } from "vitest";
import { fixtureCorpus } from "../support/fixtureCorpus.ts";
import { serve } from "../support/service.ts";

const api = await serve();
const desk = (value) => [{ key: "desk", value }];
const { query, entity, refusal, corpus } = await fixtureCorpus(api, {
  old: {
    date: "2019-05",
    metadata: desk("news"),
    statements: [
      ["Ada Lim", "FOUNDED", "Tessel"],
      ["Tessel", "BASED_IN", "Seattle"],
      ["Ada Lim", "BORN_ON", "1970"],
      ["Ada Lim", "SPOUSE", "Bo Ekström"],
    ],
  },
  new: {
    date: "3 March 2024",
    metadata: desk("blog"),
    statements: [
      ["Ada Lim", "FOUNDED", "Tessel"],
      ["Tessel", "BASED_IN", "Portland", 0.6],
      ["Ada Lim", "BORN_ON", "2 May 1970"],
      ["Cy Okafor", "BORN_ON", "1970"],
    ],
  },
  other: [
    ["Cy Okafor", "FOUNDED", "AT&T/Labs"],
    ["AT&T/Labs", "BASED_IN", "北京市"],
    ["Di Voss", "VISITED", "北京市"],
  ],
});
const FACT = "subject { name } relation object { name }";
const spell = ({ subject, relation, object }) => `${subject.name} ${relation} ${object.name}`;
const namesOf = ({ nodes }) => nodes.map(({ name }) => name);

test.each([
  ["eks", "Bo Ekström"],
  ["okafro", "Cy Okafor"],
  ["Tessel, Inc.", "Tessel"],
  ["at&t/", "AT&T/Labs"],
  ["北京", "北京市"],
])("a search for %s finds %s, and its passage", async (search, name) => {
  expect((await entity(search)).name).toBe(name);
  const { nodes } = await query(
    `passages(search: "${search.replace(", Inc.", "")}") { nodes { text start end document { text } } }`,
  );
  expect(nodes[0].text).toContain(name);
  expect(nodes[0].document.text.slice(nodes[0].start, nodes[0].end)).toBe(nodes[0].text);
});

test.each(["京北", "*", '") OR (', "\\", "_"])(
  "a search for %s finds nothing, and no error",
  async (search) => {
    for (const field of ["entities", "passages"])
      expect(await query(`${field}(search: ${JSON.stringify(search)}) { totalCount }`)).toEqual({
        totalCount: 0,
      });
  },
);

test("an entity has its mentions and documents, and a date its value", async () => {
  const { id } = await entity("Tessel");
  const found = await query(
    `entity(id: "${id}") { factCount documents { nodes { id date } } mentions(first: 9) { nodes { text start end document { text } } } }`,
  );
  expect(found).toMatchObject({
    factCount: 3,
    documents: {
      nodes: [
        { id: "new", date: "2024-03-03" },
        { id: "old", date: "2019-05" },
      ],
    },
  });
  expect(found.mentions.nodes.map(({ document, start, end }) => document.text.slice(start, end))).toEqual(
    Array(4).fill("Tessel"),
  );
  const { nodes } = await query("entities { nodes { value } }");
  expect(nodes.slice(-2)).toEqual([{ value: "1970" }, { value: "1970-05-02" }]);
});

test.each([
  ['{id: "other"}', 3],
  ['{from: "2020"}', 4],
  ['{from: "2019-05-01", to: "2019"}', 4],
  ['{to: "2024"}', 7],
  ['{from: "2020", metadata: [{key: "desk", value: "news"}]}', 0],
  ['{metadata: [{key: "desk", value: "news"}]}', 4],
])("facts stated in %s", async (filter, count) => {
  const { nodes, totalCount } = await query(`facts(statedIn: ${filter}) { totalCount nodes { id } }`);
  expect([nodes.length, totalCount]).toEqual([count, count]);
});

test("a fact knows when it was first and last stated", async () => {
  const { id } = await entity("Tessel");
  expect(
    await query(
      `entity(id: "${id}") { facts(relation: "FOUNDED", statedIn: {to: "2019"}) { nodes { firstStated lastStated } } }`,
    ),
  ).toEqual({
    facts: { nodes: [{ firstStated: "2019-05", lastStated: "2024-03-03" }] },
  });
  expect(
    await query(
      'documents(where: {metadata: [{key: "desk", value: "blog"}]}) { nodes { id metadata { key value } } }',
    ),
  ).toEqual({ nodes: [{ id: "new", metadata: desk("blog") }] });
});

test("sources that disagree both stay and are listed, and a fuller date is no conflict", async () => {
  const { nodes } = await query(`conflicts { nodes { facts { nodes { ${FACT} } } } }`);
  expect(nodes.map(({ facts }) => facts.nodes.map(spell))).toEqual([
    ["Tessel BASED_IN Seattle", "Tessel BASED_IN Portland"],
  ]);
});

test("a neighbourhood is bounded, and neither it nor a path leads through a date", async () => {
  const [bo, seattle, cy] = await Promise.all(["Bo", "Seattle", "Cy"].map((name) => entity(name)));
  const around = (args) => query(`neighbourhood(id: "${bo.id}", ${args}) { entities { name } isTruncated }`);
  const all = await around("depth: 4");
  expect(all.entities.map(({ name }) => name).sort()).toEqual([
    "1970",
    "2 May 1970",
    "Ada Lim",
    "Bo Ekström",
    "Portland",
    "Seattle",
    "Tessel",
  ]);
  expect(all.isTruncated).toBe(false);
  expect(await around("depth: 2, limit: 2")).toMatchObject({ entities: { length: 3 }, isTruncated: true });
  expect(await refusal(`neighbourhood(id: "${bo.id}", depth: 9) { isTruncated }`, "query")).toBe(
    "ARGUMENT_INVALID",
  );

  const path = (to, args = "") =>
    query(
      `paths(from: "${bo.id}", to: "${to.id}", ${args}) { entities { name } facts { evidence { totalCount } } }`,
    );
  const [found] = await path(seattle);
  expect(found.entities.map(({ name }) => name)).toEqual(["Bo Ekström", "Ada Lim", "Tessel", "Seattle"]);
  expect(found.facts.map(({ evidence }) => evidence.totalCount)).toEqual([1, 2, 1]);
  expect(await path(seattle, "limit: 5, minConfidence: 0.7")).toEqual([found]);
  expect([
    await path(seattle, "maxLength: 2"),
    await path(seattle, 'relations: ["SPOUSE"]'),
    await path(cy),
  ]).toEqual([[], [], []]);
});

test("a pattern finds the founders of companies based in Seattle, with the facts that show it", async () => {
  const match = async (pattern) =>
    (await query(`matches(pattern: ${pattern}) { nodes { entity { name } facts { ${FACT} } } }`)).nodes;
  const founders =
    '{relation: "FOUNDED", entity: {facts: [{relation: "BASED_IN", entity: {name: "seattle"}}]}}';
  expect(
    (await match(`{type: "Person", facts: [${founders}]}`)).map(({ entity, facts }) => [
      entity.name,
      ...facts.map(spell),
    ]),
  ).toEqual([["Ada Lim", "Ada Lim FOUNDED Tessel", "Tessel BASED_IN Seattle"]]);
  expect(await match(`{facts: [{relation: "SPOUSE", entity: {facts: [${founders}]}}]}`)).toMatchObject([
    { entity: { name: "Bo Ekström" } },
  ]);
  expect(
    await match('{facts: [{relation: "FOUNDED"}, {relation: "BORN_ON", entity: {type: "Date"}}]}'),
  ).toHaveLength(2);
  expect(await match(`{type: "Place", facts: [${founders}]}`)).toEqual([]);
});

test("counts, the most connected entities and communities", async () => {
  expect(
    (
      await api.ask(
        `{ corpus(name: "${corpus}") { documentCount entityCount factCount factsByRelation { name count } } }`,
      )
    ).corpus,
  ).toMatchObject({
    documentCount: 3,
    entityCount: 11,
    factCount: 10,
    factsByRelation: expect.arrayContaining([{ name: "BASED_IN", count: 3 }]),
  });
  expect(namesOf(await query("mostConnected(first: 2) { nodes { name } }"))).toEqual(["Ada Lim", "Tessel"]);
  const groups = (await query("communities { nodes { entities { nodes { name } } } }")).nodes.map(
    ({ entities }) => namesOf(entities),
  );
  expect(groups.find((names) => names.includes("Tessel"))).toContain("Seattle");
  expect(groups.find((names) => names.includes("Tessel"))).not.toContain("Cy Okafor");
});

test("a search with thousands of matches pages through them all, a whole name first", async () => {
  const many = Array.from({ length: 1600 }, (_, index) => ["Ada Lim", "VISITED", `Port ${index}`]);
  const big = await fixtureCorpus(api, { a: [...many, ["Ada Lim", "VISITED", "Port"], many[7]] });
  const first = await big.query(
    'entities(search: "port", first: 1000) { totalCount nodes { name } pageInfo { endCursor } }',
  );
  const rest = await big.query(
    `entities(search: "port", first: 1000, after: "${first.pageInfo.endCursor}") { nodes { name } }`,
  );
  expect(namesOf(first).slice(0, 2)).toEqual(["Port", "Port 7"]);
  expect([first.totalCount, new Set([...namesOf(first), ...namesOf(rest)]).size]).toEqual([1601, 1601]);
});
