// A document is outdated when something outside it has changed what it adds to the graph. The mark is set in the
// transaction that makes the change, and `settle` takes it off, so a crash between them loses nothing.
import type { Transaction } from "./Database.ts";

const MARK = "MATCH (c)-[:FROM_DOCUMENT]->(d) WITH DISTINCT d SET d.outdated = d.corpus";

/** The documents whose mentions have these keys, whichever entity they are now part of. */
export async function outdateKeys(transaction: Transaction, ids: readonly string[]): Promise<void> {
  await transaction.forEach(
    ids,
    `MATCH (:__Entity__ {id: row})-[m:FROM_CHUNK]->(c) WHERE m.via IS NULL ${MARK}`,
  );
  await outdateJoinedKeys(transaction, ids);
}

export async function outdateJoinedKeys(transaction: Transaction, ids: readonly string[]): Promise<void> {
  await transaction.forEach(
    ids,
    `MATCH ()-[m:FROM_CHUNK {via: row}]->(c) USING INDEX m:FROM_CHUNK(via) ${MARK}`,
  );
}

export async function outdateEntities(transaction: Transaction, ids: readonly string[]): Promise<void> {
  await transaction.forEach(ids, `MATCH (:__Entity__ {id: row})-[:FROM_CHUNK]->(c) ${MARK}`);
}

export async function outdateFact(transaction: Transaction, id: string): Promise<void> {
  await transaction.run(
    `MATCH (e:__Evidence__) WHERE e.fact = $id AND e.rank > '' WITH e MATCH (e)-[:QUOTES]->(c) ${MARK}`,
    { id },
  );
}

export async function outdateDocuments(transaction: Transaction, uids: readonly string[]): Promise<void> {
  await transaction.forEach(uids, "MATCH (d:Document {uid: row}) SET d.outdated = d.corpus");
}

export async function outdateCorpus(transaction: Transaction, corpus: string): Promise<void> {
  await transaction.run(
    "MATCH (d:Document) USING INDEX d:Document(corpus, id) WHERE d.corpus = $corpus AND d.id > '' SET d.outdated = $corpus",
    { corpus },
  );
}
