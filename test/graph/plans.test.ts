import neo4j from "neo4j-driver";
import { expect, test, vi } from "vitest";
import { judgeFact } from "../../src/curation/passageDrafts.ts";
import { nextReviews } from "../../src/curation/reviewQueue.ts";
import { annotate } from "../../src/graph/annotate.ts";
import { Transaction } from "../../src/graph/Database.ts";
import { deleteCorpus } from "../../src/graph/deleteCorpus.ts";
import { releaseExpired } from "../../src/graph/leases.ts";
import { documentsOfCorpus } from "../../src/graph/queries/documentFilter.ts";
import { conflicts, factsOfCorpus, factsOfEntity } from "../../src/graph/queries/facts.ts";
import { countItems, readPages } from "../../src/graph/queries/Listing.ts";
import * as listings from "../../src/graph/queries/listings.ts";
import { readEntities, readTexts, summariseEvidence } from "../../src/graph/queries/lookUps.ts";
import { entitiesMatching } from "../../src/graph/queries/search.ts";
import { findUnsettled } from "../../src/graph/settle.ts";
import { database, local } from "../support/database.ts";
import { newQueue } from "../support/queue.ts";
import { statedDocument } from "../support/statedDocument.ts";

const operatorsOf = (plan) => [plan.operatorType, ...plan.children.flatMap(operatorsOf)];

// A plan made on a small graph is kept as the graph grows.
test("no statement scans the graph", async () => {
  const spies = [vi.spyOn(Transaction.prototype, "run"), vi.spyOn(database, "read")];
  const { corpus, ingest, remove } = newQueue();
  const visits = [
    ["Marie Curie", "VISITED", "Paris"],
    ["Marie Curie", "FOUNDED", "ACS"],
  ];
  for (const id of ["a", "b"]) await ingest(statedDocument(id, visits));
  await ingest(statedDocument("c", [...visits, ["Marie Curie", "FOUNDED", "American Chemical Society"]]));
  const [{ items }] = await readPages(database, await factsOfCorpus(database, corpus, {}), [corpus], 1);
  await annotate(database, corpus, "Ann", async (...args) => [
    await judgeFact(...args, items[0].id, "REJECT"),
  ]);
  await nextReviews(database, corpus, "Ann", "FACT", 1);
  await readEntities(database, [{ corpus, id: "a" }]);
  for (const id of ["a", "b", "c"]) await remove(id);
  for (const read of [summariseEvidence, readTexts, releaseExpired, findUnsettled])
    await read(database, ["a"]);
  for (const listing of [
    await factsOfCorpus(database, corpus, { relation: "A" }),
    await factsOfCorpus(database, corpus, { from: "2020" }),
    factsOfEntity(["subject", "object"], { documentId: "a" }),
    conflicts(["A"]),
    await entitiesMatching(database, corpus, "a", null),
    documentsOfCorpus(),
    listings.entitiesOfCorpus("A"),
    listings.evidenceOfFact(corpus),
    listings.mentionsOfEntity,
    listings.jobsOfCorpus(),
    listings.annotationsOf("corpus", {}),
  ]) {
    await readPages(database, listing, [corpus], 10);
    await countItems(database, listing, [corpus]);
  }
  await deleteCorpus(database, corpus);

  const statements = new Map(spies.flatMap(({ mock }) => mock.calls));
  expect(statements.size).toBeGreaterThan(40);
  const driver = neo4j.driver(local.uri, neo4j.auth.basic(local.user, local.password));
  const scanning = [];
  for (const [cypher, parameters] of statements) {
    const { summary } = await driver.executeQuery(`EXPLAIN ${cypher}`, parameters);
    if (operatorsOf(summary.plan).some((name) => name.includes("Scan"))) scanning.push(cypher);
  }
  await driver.close();
  expect(scanning).toEqual([]);
});
