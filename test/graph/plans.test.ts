import neo4j from "neo4j-driver";
import { expect, test, vi } from "vitest";
import { Transaction } from "../../src/graph/Database.ts";
import { countItems, readPages } from "../../src/graph/Listing.ts";
import * as listings from "../../src/graph/listings.ts";
import { countQuotes, readExtractions, readTexts } from "../../src/graph/lookUps.ts";
import { deleteDocument } from "../../src/graph/tasks.ts";
import { database, local } from "../support/database.ts";
import { newQueue } from "../support/queue.ts";
import { statedDocument } from "../support/statedDocument.ts";

const operatorsOf = (plan) => [plan.operatorType, ...plan.children.flatMap(operatorsOf)];

// A plan made on a small graph is kept as the graph grows.
test("no statement scans the graph", async () => {
  const spies = [vi.spyOn(Transaction.prototype, "run"), vi.spyOn(database, "read")];
  const { corpus, ingest } = newQueue();
  const visits = [
    ["Marie Curie", "VISITED", "Paris"],
    ["Marie Curie", "VISITED", "Rome"],
  ];
  for (const id of ["a", "b"]) await ingest(statedDocument(id, visits));
  for (const id of ["a", "b"]) await deleteDocument(database, corpus, id);
  for (const read of [countQuotes, readExtractions, readTexts]) await read(database, ["a"]);
  const facts = [
    listings.factsOfCorpus({}),
    listings.factsOfCorpus({ relation: "A" }),
    listings.factsOfEntity(["subject", "object"], {}),
  ];
  for (const listing of [
    ...facts,
    listings.documentsOfCorpus,
    listings.entitiesOfCorpus("A"),
    listings.evidenceOfFact(corpus),
  ]) {
    await readPages(database, listing, [corpus], 10);
    await countItems(database, listing, [corpus]);
  }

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
