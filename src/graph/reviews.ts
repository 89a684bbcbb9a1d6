import type { PassageLabels } from "../resolution/Annotation.ts";
import { inCorpus } from "./corpora.ts";
import type { Database, Transaction } from "./Database.ts";
import { fitting } from "./settle.ts";
import { corpusTerm } from "./updateEntities.ts";

const RESERVED_MS = 15 * 60_000;
/** What the review queue chooses from, in documents and UTF-16 code units; and the annotations that it counts. */
const POOL = { documents: 200, length: 600_000, annotations: 5000 };

export async function doubtfulDocuments(database: Database, corpus: string): Promise<string[]> {
  const rows = await database.read<{ id: string; length: number }>(
    `MATCH (d:Document) USING INDEX d:Document(corpus, doubt) WHERE d.corpus = $corpus AND d.doubt > 0
     RETURN d.id AS id, d.length AS length ORDER BY d.corpus DESC, d.doubt DESC LIMIT ${POOL.documents}`,
    { corpus },
  );
  return fitting(rows, POOL.length).map(({ id }) => id);
}

/** How many statements of each relation the latest annotations have judged. */
export async function countJudged(database: Database, corpus: string): Promise<Map<string, number>> {
  const rows = await database.read<{ labels: string }>(
    `MATCH (a:__Annotation__) USING INDEX a:__Annotation__(corpus, rank)
     WHERE a.corpus = $corpus AND a.rank > '' AND a.state = 'ACTIVE' AND a.labels IS NOT NULL
     RETURN a.labels AS labels ORDER BY a.corpus, a.rank LIMIT ${POOL.annotations}`,
    { corpus },
  );
  const counts = new Map<string, number>();
  for (const { relation } of rows.flatMap(({ labels }) => (JSON.parse(labels) as PassageLabels).facts))
    counts.set(relation, (counts.get(relation) ?? 0) + 1);
  return counts;
}

export async function reservedByOthers(
  transaction: Transaction,
  corpus: string,
  reviewer: string,
): Promise<Set<string>> {
  const rows = await transaction.run<{ items: string[] }>(
    "MATCH (r:__Review__) WHERE r.id STARTS WITH $prefix AND r.id <> $prefix + $reviewer AND r.until > timestamp() RETURN r.items AS items",
    { prefix: corpusTerm(corpus), reviewer },
  );
  return new Set(rows.flatMap(({ items }) => items));
}

/** Gives a reviewer the items that `choose` picks, in place of those that they held. */
export function reserve<Item extends { id: string }>(
  database: Database,
  corpus: string,
  reviewer: string,
  choose: (transaction: Transaction) => Promise<Item[]>,
): Promise<Item[]> {
  return inCorpus(database, corpus, async (transaction) => {
    const items = await choose(transaction);
    await transaction.run(
      `MERGE (r:__Review__ {id: $id}) SET r.items = $held.items, r.until = timestamp() + ${RESERVED_MS}`,
      {
        id: corpusTerm(corpus) + reviewer,
        held: { items: items.map(({ id }) => id) },
      },
    );
    return items;
  });
}
