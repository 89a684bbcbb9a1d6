import type { Transaction } from "./Database.ts";
import type { FactChange } from "./updateFacts.ts";

/** A fact that a re-extraction gained or lost. */
export interface ChangedFact {
  id: string;
  subject: string;
  relation: string;
  object: string;
}

/** For a re-extraction only. A fact that one document loses and a later one brings back has not changed. */
export async function recordChanges(
  transaction: Transaction,
  job: string,
  changes: readonly FactChange[],
): Promise<void> {
  const isReextraction =
    changes.length > 0 &&
    (await transaction.run("MATCH (:__Job__ {id: $job, kind: 'REEXTRACT'}) RETURN 1", { job })).length > 0;
  if (!isReextraction) return;
  const rankOf = (id: string, change: number) => (change > 0 ? "+" : "-") + id;
  const undone = await transaction.forEach<{ id: string }>(
    changes.map(({ fact, change }) => rankOf(fact.id, -change)),
    "MATCH (c:__Change__ {job: $job, rank: row}) WITH c, c.id AS id DELETE c RETURN id",
    { job },
  );
  const skipped = new Set(undone.map(({ id }) => id));
  const rows = changes
    .filter(({ fact }) => !skipped.has(fact.id))
    .map(({ fact, change, names }) => ({
      job,
      id: fact.id,
      relation: fact.relation,
      rank: rankOf(fact.id, change),
      ...names,
    }));
  await transaction.forEach(rows, "CREATE (c:__Change__) SET c = row");
}
