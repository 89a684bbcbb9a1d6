import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Parser } from "n3";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { lastLine, spangraph } from "../support/command.ts";
import { database, snapshot } from "../support/database.ts";
import { fixtureCorpus } from "../support/fixtureCorpus.ts";
import { scratchFolder } from "../support/scratch.ts";
import { serve } from "../support/service.ts";

const api = await serve();
const NAME = '=SUM(A1) <b>&"\u0001';
const copies = Object.fromEntries(
  Array.from({ length: 25 }, (_, index) => [`copy ${index}`, [["Ada Lim", "VISITED", "Rome"]]]),
);
const { corpus, mutate, entity, fact } = await fixtureCorpus(api, {
  ...copies,
  "a b/c": [
    [NAME, "VISITED", "北京"],
    ["Bo Ek", "VISITED", "Lima"],
  ],
});
const download = (format, name = corpus) =>
  fetch(new URL(`/export?${new URLSearchParams({ corpus: name, format })}`, api.url));
const exported = async (format) => (await download(format)).text();

test("JSON lines hold every entity, and every fact with all its evidence", async () => {
  const records = (await exported("jsonl"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(records.filter(({ kind }) => kind === "entity")).toHaveLength(6);
  expect(records.flatMap(({ evidence }) => evidence?.length ?? []).sort()).toEqual([1, 1, 25]);
  expect((await spangraph(["export", "--corpus", corpus])).stdout).toBe(await exported("jsonl"));
});

test("no cell of the CSV is a formula", async () => {
  const { data } = Papa.parse(await exported("csv"), { header: true, skipEmptyLines: true });
  expect(data).toHaveLength(27);
  expect(data.find(({ object }) => object === "北京").subject).toBe(`'${NAME}`);
});

test("GraphML escapes its text, and RDF leads from a triple to its quote", async () => {
  const xml = await exported("graphml");
  expect([xml.match(/<node /g).length, xml.match(/<edge /g).length]).toEqual([6, 3]);
  expect(xml).toContain("=SUM(A1) &#60;b&#62;&#38;&#34;\ufffd<");

  const quads = new Parser({ format: "N-Triples" }).parse(await exported("rdf"));
  const objectOf = (subject, ending) =>
    quads.find((quad) => quad.subject.equals(subject) && quad.predicate.value.endsWith(ending)).object;
  const person = quads.find(({ object }) => object.value === NAME).subject;
  const evidence = objectOf(
    quads.find(({ predicate, object }) => predicate.value.endsWith("#subject") && object.equals(person))
      .subject,
    "wasDerivedFrom",
  );
  expect(objectOf(evidence, "#value").value).toBe(`🎉 ${NAME} VISITED 北京.`);
  expect(objectOf(evidence, "wasQuotedFrom").value).toMatch(/:document:a%20b%2Fc$/);
});

test("an unknown corpus or format is refused before anything is sent", async () => {
  expect([(await download("csv", "none")).status, (await download("pdf")).status]).toEqual([404, 400]);
});

test("a dump restores the very graph with its annotations, and a broken one nothing", async () => {
  await mutate(`rejectFact(id: "${(await fact("Bo Ek VISITED Lima")).id}") { id }`);
  await mutate(`acceptFact(id: "${(await fact("Ada Lim VISITED Rome")).id}") { id }`);
  await mutate(
    `mergeEntities(id: "${(await entity("Bo Ek")).id}", into: "${(await entity("Ada Lim")).id}") { id }`,
  );
  const before = await snapshot(corpus);
  const [whole, cut] = ["whole", "cut"].map((name) => join(scratchFolder(), name));
  await spangraph(["export", "--corpus", corpus, "--format", "dump", "--out", whole]);
  writeFileSync(cut, readFileSync(whole, "utf8").replace(/.*\n$/, ""));
  expect(lastLine((await spangraph(["restore", whole])).stderr)).toMatch(/^CORPUS_EXISTS/);

  const count = async () => (await database.read("MATCH (n) RETURN count(n) AS count"))[0].count;
  const others = await fixtureCorpus(api, copies);
  const all = await count();
  expect(await others.mutate("deleteCorpus")).toBe(true);
  expect(await snapshot(corpus)).toEqual(before);
  const without = await count();
  await fixtureCorpus(api, copies);
  expect(await count()).toBe(all);
  expect(all - without).toBeGreaterThan(100);

  expect([await mutate("deleteCorpus"), await mutate("deleteCorpus")]).toEqual([true, false]);
  expect(lastLine((await spangraph(["restore", cut])).stderr)).toMatch(/^DUMP_INVALID.*cut short/);
  expect(await snapshot(corpus)).toEqual([]);
  expect((await spangraph(["restore", whole])).stdout).toContain("26 restored");
  expect(await snapshot(corpus)).toEqual(before);
});
