// A document is outdated when something outside it has changed what it adds to the graph. The mark is set in the
// transaction that makes the change, and `settle` takes it off, so a crash between them loses nothing.
import type { Transaction } from "./Database.ts";

const DOCUMENTS = "MATCH (c)-[:FROM_DOCUMENT]->(d) WITH DISTINCT d";
const MARK = `${DOCUMENTS} SET d.outdated = d.corpus`;

const WITH_KEY = "MATCH (:__Entity__ {id: row})-[m:FROM_CHUNK]->(c) WHERE m.via IS NULL";
const WITH_JOINED_KEY = "MATCH ()-[m:FROM_CHUNK {via: row}]->(c) USING INDEX m:FROM_CHUNK(via)";

/**
 * The documents whose mentions have these keys, whichever entity they are now part of. With `job`, they become
 * outdated only when it runs out of tasks: a long job would otherwise project each of them many times.
 */
export async function outdateKeys(
  transaction: Transaction,
  ids: readonly string[],
  job?: string,
): Promise<void> {
  const mark = job ? `${DOCUMENTS} SET d.awaits = $job` : MARK;
  for (const chunks of [WITH_KEY, WITH_JOINED_KEY])
    await transaction.forEach(ids, `${chunks} ${mark}`, job ? { job } : {});
}

export async function outdateJoinedKeys(transaction: Transaction, ids: readonly string[]): Promise<void> {
  await transaction.forEach(ids, `${WITH_JOINED_KEY} ${MARK}`);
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

/** For a job that has run out of tasks. Returns whether any document awaited it. */
export async function outdateAwaiting(transaction: Transaction, job: string): Promise<boolean> {
  const [marked] = await transaction.run<{ count: number }>(
    "MATCH (d:Document {awaits: $job}) SET d.outdated = d.corpus REMOVE d.awaits RETURN count(d) AS count",
    { job },
  );
  return marked!.count > 0;
}
