import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { evaluate, openExtractor } from "../../src/index.ts";
import { newCorpus } from "../support/database.ts";
import { TINY_SET } from "../support/labelled.ts";
import { serve } from "../support/service.ts";
import { trainTiny } from "../support/trainTiny.ts";

const { out } = await trainTiny(TINY_SET, { architecture: "pcnn" }, { epochs: 8 });
const { ask, ingest, send, service } = await serve(out);
const { text } = TINY_SET[1];

async function classify(args) {
  const fields = "relation reversed subject { text start } object { start } scores { confidence }";
  const { data, errors } = await send(
    `query ($text: String!) { classifyRelation(text: $text, ${args}) { ${fields} } }`,
    { text },
  );
  return data?.classifyRelation ?? errors[0].extensions.code;
}

test("the saved classifier knows its tiny set", async () => {
  expect(await evaluate(service.extractor, TINY_SET)).toMatchObject({ f1: 1, gold: 4 });
});

test("classifyRelation gives the relation and its direction", async () => {
  const answer = await classify('subject: "maria sklodowska", object: "Warsaw"');
  expect(answer).toMatchObject({
    relation: "LIVED_IN",
    reversed: false,
    subject: { text: "Maria Sklodowska", start: 0 },
  });
  expect(answer.scores.reduce((total, { confidence }) => total + confidence, 0)).toBeCloseTo(1);
  expect(
    await classify('subject: "Warsaw", subjectStart: 26, object: "Maria Sklodowska", model: "tiny"'),
  ).toMatchObject({ relation: "LIVED_IN", reversed: true });
});

test.each([
  ["NAME_NOT_FOUND", 'subject: "Paris", object: "Warsaw"'],
  ["NAME_NOT_FOUND", 'subject: "", object: "Warsaw"'],
  ["NAME_NOT_FOUND", 'subject: "Maria", subjectStart: 3, object: "Warsaw"'],
  ["PAIR_INVALID", 'subject: "Warsaw", object: "Warsaw"'],
])("%s: %s", async (code, args) => {
  expect(await classify(args)).toBe(code);
});

test("a classifier ingests, with the default model's mentions", async () => {
  const corpus = newCorpus();
  await ingest(corpus, [{ text: `Nobody lives here. ${text}` }]);
  const fields = "subject { name type } relation object { name } evidence { nodes { quote { text } } }";
  expect(
    (await ask(`query ($corpus: String!) { facts(corpus: $corpus) { nodes { ${fields} } } }`, { corpus }))
      .facts.nodes,
  ).toEqual([
    {
      subject: { name: "Maria Sklodowska", type: "Person" },
      relation: "LIVED_IN",
      object: { name: "Warsaw" },
      evidence: { nodes: [{ quote: { text } }] },
    },
  ]);
});

test("as a second opinion it passes on the relations that it does not know", async () => {
  const [plain, judged] = await Promise.all(
    [undefined, out].map((secondOpinion) => openExtractor({ secondOpinion, device: "cpu" })),
  );
  const article = readFileSync("examples/corpus/Pierre_Curie.txt", "utf8");
  const [before, after] = await Promise.all(
    [plain, judged].map(async ({ extract }) =>
      (await extract(article)).facts.filter(({ relation }) => relation !== "SPOUSE"),
    ),
  );
  await Promise.all([plain.close(), judged.close()]);
  expect([after.length > 5, after]).toEqual([true, before]);
  expect(judged.model.version).toMatch(/^default@\w+\+tiny@\w+$/);
});
