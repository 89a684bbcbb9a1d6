import { expect, test } from "vitest";
import { fixtureCorpus } from "../support/fixtureCorpus.ts";
import { serve } from "../support/service.ts";

const api = await serve();
const based = (name) => [name, "BASED_IN", "Oslo"];
const visited = (name, place = "Rome") => [name, "VISITED", place];

test("names join by legal suffix, accents and middle names, and a surname only within its document", async () => {
  const { names, entity } = await fixtureCorpus(api, {
    a: [based("Norvik, Inc."), visited("Jeff Bezos"), visited("Bezos"), visited("José Álvarez")],
    b: [based("NORVIK Corp."), visited("Bezos"), visited("Dr. Jose Alvarez")],
    c: [visited("Jeff Preston Bezos")],
  });
  expect(await names("Organization")).toHaveLength(1);
  expect(await names("Person")).toEqual(["Bezos", "Jeff Bezos", "José Álvarez"]);
  expect((await entity("Jeff Bezos")).aliases.sort()).toEqual(["Bezos", "Jeff Preston Bezos"]);
});

test("an acronym joins the name that a document gives it, for as long as that document is there and undisputed", async () => {
  const { names, entity, put, query, queue } = await fixtureCorpus(api, { bare: [based("ACS")] });
  const { id } = await entity("ACS");
  await put({ chemists: [based("American Chemical Society"), based("ACS")] });
  expect(await names("Organization")).toEqual(["American Chemical Society"]);
  expect(await query(`entity(id: "${id}") { name }`)).toEqual({ name: "American Chemical Society" });
  await put({ doctors: [based("American Cancer Society"), based("ACS")] });
  expect(await names("Organization")).toEqual([
    "ACS",
    "American Cancer Society",
    "American Chemical Society",
  ]);
  for (const each of ["chemists", "doctors"]) await queue.remove(each);
  expect(await entity("ACS")).toMatchObject({ id });
});

test("one mistyped mention does not split an entity, but a place of the same name stays a place", async () => {
  const { names, query } = await fixtureCorpus(api, {
    a: [based("Halden Foods"), based("Halden Foods"), based("Apple"), based("Apple"), based("Apple")],
    b: [visited("Ada Lim", "Halden Foods"), visited("Ada Lim", "Apple"), visited("Bo Ek", "Apple")],
  });
  expect(await names("Place")).toEqual(["Apple", "Oslo"]);
  expect(
    (await query("suggestedMerges { nodes { entity { name type } into { type } reason } }")).nodes,
  ).toEqual([
    { entity: { name: "Apple", type: "Place" }, into: { type: "Organization" }, reason: "SAME_NAME" },
  ]);
});

test("a suggestion can be accepted, refused and undone, and the decision outlasts the documents", async () => {
  const documents = {
    a: [based("World Health Organization"), based("Ford Motor")],
    b: [based("WHO"), based("WHO"), based("Ford")],
  };
  const { names, entity, mutate, put, query, queue, facts } = await fixtureCorpus(api, documents);
  const suggested = async () =>
    (await query("suggestedMerges { nodes { entity { id } into { id } reason } }")).nodes;
  const answer = async (verb, reason) => {
    const { entity: from, into } = (await suggested()).find((each) => each.reason === reason);
    return mutate(`${verb}(id: "${from.id}", into: "${into.id}") { id entity { name } }`);
  };
  const first = await query("suggestedMerges(first: 1) { nodes { reason } pageInfo { endCursor } }");
  const second = await query(`suggestedMerges(after: "${first.pageInfo.endCursor}") { nodes { reason } }`);
  expect([...first.nodes, ...second.nodes].map(({ reason }) => reason).sort()).toEqual([
    "ACRONYM",
    "SHORTER_NAME",
  ]);

  const { id } = await entity("World Health");
  const merge = await answer("mergeEntities", "ACRONYM");
  await answer("refuseMerge", "SHORTER_NAME");
  for (const each of ["a", "b"]) await queue.remove(each);
  await put(documents);
  expect(await suggested()).toEqual([]);
  expect(await facts()).toEqual(["Ford BASED_IN Oslo", "Ford Motor BASED_IN Oslo", "WHO BASED_IN Oslo"]);
  expect(await query(`entity(id: "${id}") { name }`)).toEqual(merge.entity);

  await mutate(`undoAnnotation(id: "${merge.id}") { id }`);
  expect(await names("Organization")).toHaveLength(4);
  expect(await entity("World Health")).toMatchObject({ id });
});

test("namesakes can be split, renamed and retyped, and each step undone", async () => {
  const documents = { a: [visited("John Smith", "Rome")], b: [visited("John Smith", "Lima")] };
  const { entity, mutate, put, facts, refusal, queue, query } = await fixtureCorpus(api, documents);
  const { id } = await entity("John Smith");
  expect(await refusal(`splitEntity(id: "${id}", documents: ["a", "b"]) { id }`)).toBe("SPLIT_INVALID");
  const split = await mutate(
    `splitEntity(id: "${id}", documents: ["b"], name: "John Smith (explorer)") { id entity { id } }`,
  );
  const renamed = await mutate(`renameEntity(id: "${id}", name: "J. Smith") { id }`);
  const retyped = await mutate(`retypeEntity(id: "${split.entity.id}", type: "Organization") { id }`);
  await queue.remove("b");
  await put(documents);
  expect(await facts()).toEqual(["J. Smith VISITED Rome", "John Smith (explorer) VISITED Lima"]);
  expect(await query(`entity(id: "${split.entity.id}") { type }`)).toEqual({ type: "Organization" });

  for (const step of [split, renamed, retyped]) await mutate(`undoAnnotation(id: "${step.id}") { id }`);
  expect(await facts()).toEqual(["John Smith VISITED Lima", "John Smith VISITED Rome"]);
  expect(await entity("Smith")).toEqual({ id, name: "John Smith", type: "Person", aliases: [] });
});
