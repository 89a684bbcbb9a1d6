import type { Database, Transaction } from "./Database.ts";

/**
 * Runs `work` as the corpus's only writer, among all processes. Neo4j reads are only read-committed, so this
 * lock is what makes it safe to read, decide and then write. `threshold` is undefined if there is no such corpus.
 */
export function withCorpusLock<T>(
  database: Database,
  corpus: string,
  work: (transaction: Transaction, threshold: number | undefined) => Promise<T>,
): Promise<T> {
  return database.write(async (transaction) => {
    const [row] = await transaction.run<{ threshold: number }>(
      "MATCH (c:__Corpus__ {name: $corpus}) SET c.locked = true REMOVE c.locked RETURN c.threshold AS threshold",
      { corpus },
    );
    return work(transaction, row?.threshold);
  });
}
