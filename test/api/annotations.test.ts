import { expect, test } from "vitest";
import { createReextractJob } from "../../src/graph/controlJobs.ts";
import { database } from "../support/database.ts";
import { fixtureCorpus } from "../support/fixtureCorpus.ts";
import { serve } from "../support/service.ts";
import { statedDocument } from "../support/statedDocument.ts";

const api = await serve();
const [ROME, LIMA, OSLO] = ["Rome", "Lima", "Oslo"].map((place) => ["Ada Lim", "VISITED", place]);
const said = (...statements) => statements.map((statement) => statement.slice(0, 3).join(" ")).sort();

test("rejecting evidence takes out one place, and rejecting a fact all of them, now and later", async () => {
  const { mutate, fact, facts, put, queue, query } = await fixtureCorpus(api, { a: [ROME, LIMA], b: [ROME] });
  await mutate(`rejectEvidence(id: "${(await fact("Ada Lim VISITED Rome")).evidence.nodes[0].id}") { id }`);
  const rome = await fact("Ada Lim VISITED Rome");
  expect(rome.evidence.nodes).toHaveLength(1);

  const rejection = await mutate(`rejectFact(id: "${rome.id}", author: "Ann") { id author summary }`);
  expect(rejection).toMatchObject({ author: "Ann", summary: '"Ada Lim" VISITED "Rome"' });
  for (const id of ["a", "b"]) await queue.remove(id);
  expect((await query("annotations { nodes { kind passages { text } } }")).nodes).toEqual([
    { kind: "REJECT", passages: [] },
  ]);
  await put({ c: [ROME, LIMA] });
  expect(await facts()).toEqual(said(LIMA));
  await mutate(`undoAnnotation(id: "${rejection.id}") { id }`);
  expect(await facts()).toEqual(said(ROME, LIMA));
});

test("what people accept, correct, add and complete outlasts a model that finds something else", async () => {
  const statements = [ROME, LIMA, [...OSLO, 0.2], ["Bo Ek", "VISITED", "Kyiv"]];
  const { mutate, fact, facts, queue, span, query, corpus } = await fixtureCorpus(api, { a: statements });
  await mutate(`acceptFact(id: "${(await fact("Ada Lim VISITED Rome")).id}") { id }`);
  await mutate(
    `correctFact(id: "${(await fact("Ada Lim VISITED Lima")).id}", correction: {relation: "BASED_IN", reverse: true}) { id }`,
  );
  await mutate(
    `addFact(documentId: "a", subject: {${await span("a", "Bo Ek")}}, relation: "SPOUSE", object: {${await span("a", "Kyiv")}, type: "Person"}) { id }`,
  );
  await mutate(`markComplete(documentId: "a", ${await span("a", "Oslo")}) { id }`);

  const changed = statedDocument("a", [[...ROME, 0.1], LIMA, OSLO, ["Bo Ek", "VISITED", "Kyiv", 0.1]]);
  queue.learn(changed);
  queue.model.version = "fixture@2";
  const { id } = await createReextractJob(database, corpus, queue.model.name);
  await queue.drain();
  expect((await facts()).filter((each) => !each.includes("SPOUSE"))).toEqual([
    "Ada Lim VISITED Rome",
    "Lima BASED_IN Ada Lim",
  ]);
  expect(
    (
      await query(
        'facts(relation: "SPOUSE") { nodes { confidence evidence { nodes { model annotation { kind } } } } }',
      )
    ).nodes,
  ).toEqual([{ confidence: 1, evidence: { nodes: [{ model: null, annotation: { kind: "ADD_FACT" } }] } }]);
  expect(
    (
      await api.ask(
        `{ job(id: "${id}") { state gainedFacts { totalCount } lostFacts { nodes { subject relation object } } } }`,
      )
    ).job,
  ).toEqual({
    state: "SUCCEEDED",
    gainedFacts: { totalCount: 0 },
    lostFacts: { nodes: [{ subject: "Bo Ek", relation: "VISITED", object: "Kyiv" }] },
  });
});

test("a mention can be resized, retyped, removed and added, and its facts follow", async () => {
  const { mutate, facts, span, names, refusal } = await fixtureCorpus(api, {
    a: [
      ["Ada Lim", "VISITED", "Old Rome"],
      ["Bo Ek", "VISITED", "Lima"],
    ],
  });
  await mutate(
    `changeMention(documentId: "a", ${await span("a", "Old Rome")}, to: {${await span("a", "Rome")}, type: "Organization"}) { id }`,
  );
  const removal = await mutate(`removeMention(documentId: "a", ${await span("a", "Lima")}) { id }`);
  await mutate(`addMention(documentId: "a", ${await span("a", " VISITED ")}, type: "Place") { id }`);
  expect([await facts(), await names("Organization"), await names("Place")]).toEqual([
    said(ROME),
    ["Rome"],
    ["VISITED"],
  ]);
  await mutate(`undoAnnotation(id: "${removal.id}") { id }`);
  expect(await facts()).toContain("Bo Ek VISITED Lima");

  for (const [code, field] of [
    ["SPAN_INVALID", 'addMention(documentId: "a", start: 1, end: 5, type: "Place")'],
    ["SPAN_INVALID", 'addMention(documentId: "a", start: 3, end: 500, type: "Place")'],
    ["LABEL_UNKNOWN", 'addMention(documentId: "a", start: 3, end: 6, type: "place")'],
    ["MENTION_NOT_FOUND", 'removeMention(documentId: "a", start: 3, end: 6)'],
    ["DOCUMENT_NOT_FOUND", 'removeMention(documentId: "b", start: 3, end: 6)'],
    ["EVIDENCE_NOT_FOUND", 'acceptEvidence(id: "x")'],
    ["FACT_NOT_FOUND", 'acceptFact(id: "x")'],
    ["ANNOTATION_NOT_FOUND", 'undoAnnotation(id: "x")'],
  ]) {
    expect(await refusal(`${field} { id }`)).toBe(code);
  }
});

test("when a document is replaced, annotations move with their passages or go stale", async () => {
  const { mutate, fact, facts, put, query } = await fixtureCorpus(api, { a: [ROME, LIMA] });
  await mutate(`rejectEvidence(id: "${(await fact("Ada Lim VISITED Rome")).evidence.nodes[0].id}") { id }`);
  await mutate(`acceptFact(id: "${(await fact("Ada Lim VISITED Lima")).id}") { id }`);
  await put({ a: [OSLO, ROME] });
  expect(await facts()).toEqual(said(OSLO));
  expect((await query("annotations(state: STALE) { nodes { kind passages { text } } }")).nodes).toEqual([
    { kind: "ACCEPT", passages: [{ text: "🎉 Ada Lim VISITED Lima." }] },
  ]);
  await put({ a: [[...LIMA, 0.1]] });
  expect(await facts()).toEqual(said(LIMA));
});

test("two reviewers get different items, and where they disagree the later one stands", async () => {
  const { mutate, facts, query } = await fixtureCorpus(api, {
    a: [
      [...ROME, 0.45],
      [...LIMA, 0.99],
    ],
    b: [["Bo Ek", "SPOUSE", "Cy Lo", 0.6]],
  });
  const next = async (author, args = "limit: 1") =>
    mutate(`nextReviews(author: "${author}", ${args}) { passage { text } statements { id confidence } }`);
  const [[ann], [ben]] = [await next("Ann"), await next("Ben")];
  expect([ann, ben].map(({ statements }) => statements[0].confidence)).toEqual([0.45, 0.6]);
  expect((await next("Cat", "kind: PASSAGE, limit: 9")).at(-1).passage.text).toBe("🎉 Ada Lim VISITED Lima.");

  await mutate(`acceptEvidence(id: "${ann.statements[0].id}", author: "Ann") { id }`);
  expect(await facts()).toContain("Ada Lim VISITED Rome");
  const later = await mutate(`rejectEvidence(id: "${ann.statements[0].id}", author: "Ben") { id }`);
  expect(await facts()).not.toContain("Ada Lim VISITED Rome");
  const disagreements = async () =>
    (await query("disagreements { nodes { author overruledBy { author } } }")).nodes;
  expect(await disagreements()).toEqual([{ author: "Ann", overruledBy: { author: "Ben" } }]);
  expect((await next("Ann"))[0].statements[0].confidence).toBe(0.99);
  await mutate(`undoAnnotation(id: "${later.id}") { id }`);
  expect(await disagreements()).toEqual([]);
});

test("a threshold, a part of the ontology and a term list change the graph with no model", async () => {
  const { mutate, facts, names, refusal } = await fixtureCorpus(api, {
    a: [ROME, [...LIMA, 0.3], ["Ada Lim", "FOUNDED", "Tessel"]],
  });
  await mutate("updateCorpus(threshold: 0.2) { name }");
  expect(await facts()).toHaveLength(3);
  await mutate(
    'updateCorpus(ontology: {types: [{name: "Person"}, {name: "Place"}, {name: "City", terms: ["lima"]}], relations: [{name: "VISITED", objectTypes: ["City"]}]}) { name }',
  );
  expect([await facts(), await names("City"), await names("Organization")]).toEqual([
    said(LIMA),
    ["Lima"],
    [],
  ]);
  const { ontology } = await mutate(
    'updateCorpus(ontology: {extend: true, relations: [{name: "EMPLOYER"}]}) { ontology { relations { name property subjectTypes } } }',
  );
  expect(ontology.relations[1]).toEqual({ name: "EMPLOYER", property: "P108", subjectTypes: ["Person"] });

  expect(await refusal('updateCorpus(ontology: {types: [{name: "Chunk"}]}) { name }')).toBe("LABEL_INVALID");
  expect(
    await refusal('updateCorpus(ontology: {relations: [{name: "A", subjectTypes: ["B"]}]}) { name }'),
  ).toBe("ONTOLOGY_INVALID");
  expect(await refusal("updateCorpus(threshold: 80) { name }")).toBe("ARGUMENT_INVALID");
});

const TASK = {
  data: { text: "🎉 Aspirin eases gout." },
  annotations: [
    {
      result: [
        { id: "a", type: "labels", value: { start: 2, end: 9, labels: ["Drug"] } },
        { id: "b", type: "labels", value: { start: 16, end: 20, labels: ["Illness"] } },
        { type: "relation", from_id: "b", to_id: "a", direction: "left", labels: ["TREATS"] },
      ],
    },
  ],
};

test("annotations come in from Label Studio, and go out and in again in every format", async () => {
  async function imported(format, files) {
    const corpus = `import ${crypto.randomUUID()}`;
    const mutation =
      "mutation ($corpus: String!, $format: DataFormat!, $files: [DataFileInput!]!) { importAnnotations(corpus: $corpus, format: $format, files: $files) { job { id } } }";
    await api.awaitJob((await api.ask(mutation, { corpus, format, files })).importAnnotations.job.id);
    const { facts } = await api.ask(
      `{ facts(corpus: "${corpus}") { nodes { subject { name } relation object { name } } } }`,
    );
    expect(facts.nodes, format).toEqual([
      { subject: { name: "Aspirin" }, relation: "TREATS", object: { name: "gout" } },
    ]);
    return corpus;
  }
  const corpus = await imported("LABEL_STUDIO", [{ name: "a.json", content: JSON.stringify([TASK]) }]);
  const { __type } = await api.ask('{ __type(name: "DataFormat") { enumValues { name } } }');
  for (const { name } of __type.enumValues) {
    await imported(
      name,
      (await api.ask(`{ exportAnnotations(corpus: "${corpus}", format: ${name}) { name content } }`))
        .exportAnnotations,
    );
  }
});
