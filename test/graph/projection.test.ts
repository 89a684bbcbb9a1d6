import { expect, test } from "vitest";
import { checkOntology } from "../../src/graph/labels.ts";
import { documentUid, readStoredDocuments } from "../../src/graph/StoredDocument.ts";
import { database, snapshot } from "../support/database.ts";
import { newQueue } from "../support/queue.ts";
import { statedDocument } from "../support/statedDocument.ts";

const edges = (corpus) =>
  database.read(
    `MATCH (s:__Entity__ {corpus: $corpus})-[r]->(o:__Entity__)
     RETURN s.name AS subject, type(r) AS relation, o.name AS object, r.confidence AS confidence,
            r.evidenceCount AS evidence, r.quote AS quote, r.documentTitle AS title ORDER BY subject, object`,
    { corpus },
  );

test("a fact is one relationship however many documents state it, and shows its best quote", async () => {
  const { corpus, ingest, remove } = newQueue();
  await ingest(statedDocument("a", [["Marie Curie", "VISITED", "Paris", 0.6]]));
  await ingest(
    statedDocument("b", [
      ["MARIE CURIE", "VISITED", "Paris", 0.8],
      ["Marie Curie", "VISITED", "Rome", 0.4],
    ]),
  );
  const fact = { subject: "Marie Curie", relation: "VISITED", object: "Paris" };
  expect(await edges(corpus)).toEqual([
    { ...fact, confidence: 0.8, evidence: 2, quote: "🎉 MARIE CURIE VISITED Paris.", title: "About b" },
  ]);

  expect(await remove("b")).toBe(true);
  expect(await edges(corpus)).toEqual([
    { ...fact, confidence: 0.6, evidence: 1, quote: "🎉 Marie Curie VISITED Paris.", title: "About a" },
  ]);
  expect(await remove("b")).toBe(false);
});

test("a symmetric fact is one relationship whichever way it is stated", async () => {
  const { corpus, ingest } = newQueue();
  await ingest(
    statedDocument("a", [["Marie Curie", "SPOUSE", "Pierre Curie"]]),
    statedDocument("b", [["Pierre Curie", "SPOUSE", "Marie Curie"]]),
  );
  expect(await edges(corpus)).toMatchObject([{ relation: "SPOUSE", evidence: 2 }]);
});

test("a bare surname never joins documents", async () => {
  const { corpus, ingest } = newQueue();
  await ingest(
    statedDocument("a", [["Curie", "VISITED", "Paris"]]),
    statedDocument("b", [["Curie", "VISITED", "Paris"]]),
  );
  expect(await edges(corpus)).toMatchObject([{ evidence: 1 }, { evidence: 1 }]);
});

test("the layout is neo4j-graphrag's, and the text and extraction come back whole", async () => {
  const { corpus, ingest } = newQueue();
  const document = statedDocument("a", [
    ["Marie Curie", "VISITED", "Paris"],
    ["Marie Curie", "VISITED", "Rome", 0.1],
  ]);
  await ingest(document);
  const rows = await database.read(
    `MATCH (:Document {corpus: $corpus})<-[:FROM_DOCUMENT]-(:Chunk {index: 0})-[:NEXT_CHUNK]->(:Chunk)<-[m:FROM_CHUNK]-(e:__Entity__:Place)
     RETURN e.name AS name, m.starts AS starts`,
    { corpus },
  );
  expect(rows).toEqual([{ name: "Rome", starts: [document.text.indexOf("Rome")] }]);
  const uids = [documentUid(corpus, "a"), documentUid(corpus, "b")];
  expect(await readStoredDocuments(database, uids)).toMatchObject([document]);
});

test("deleting a document leaves the same id in another corpus alone", async () => {
  const [first, second] = [newQueue(), newQueue()];
  const document = statedDocument("a", [["Marie Curie", "VISITED", "Paris"]]);
  await first.ingest(document);
  await second.ingest(document);
  const before = await snapshot(second.corpus);
  await first.remove("a");
  expect(await snapshot(first.corpus)).toEqual([]);
  expect(await snapshot(second.corpus)).toEqual(before);
});

test("names and relations stay text in Cypher", async () => {
  const [name, relation] = ['O\'Brien `x` "y" \\u0060 $z }) DETACH DELETE n //', "去过 'it' {a}]->(b) //"];
  const { corpus, ingest } = newQueue();
  await ingest(statedDocument("a", [[name, relation, "北京"]]));
  expect(await edges(corpus)).toMatchObject([{ subject: name, relation, object: "北京" }]);
});

test.each(["a`b", "a\\u0060b", "Chunk", "__Entity__", ""])("%j cannot be a type", (type) => {
  expect(() => checkOntology({ types: [type], relations: [] })).toThrow(
    expect.objectContaining({ code: "LABEL_INVALID" }),
  );
});
