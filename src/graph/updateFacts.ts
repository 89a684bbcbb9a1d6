import { int } from "neo4j-driver";
import { groupBy } from "../groupBy.ts";
import type { Transaction } from "./Database.ts";
import { byLabel } from "./labels.ts";
import type { FactEnds, ProjectedEvidence, StoredEvidence } from "./projectDocument.ts";
import { confidenceRank } from "./ranks.ts";

type Quote = Pick<StoredEvidence, "rank" | "confidence" | "quote" | "documentId" | "documentTitle">;

interface StoredFact {
  fact: FactEnds;
  evidenceCount: number;
  /** The best evidence that it still has. */
  best: Quote | null;
}

const STORED_FACT = `
  MATCH (f:__Fact__ {id: row})
  OPTIONAL CALL (row) {
    MATCH (e:__Evidence__) USING INDEX e:__Evidence__(fact, rank) WHERE e.fact = row AND e.rank > ''
    RETURN e ORDER BY e.fact, e.rank LIMIT 1
  }
  RETURN f {.id, .subject, .relation, .object} AS fact, f.evidenceCount AS evidenceCount,
         e {.rank, .confidence, .quote, .documentId, .documentTitle} AS best`;

const ENDS = "MATCH (s:__Entity__ {id: row.node.subject}) MATCH (o:__Entity__ {id: row.node.object})";

/** A fact is a typed relationship, and a node, since no Neo4j index spans relationships of several types. */
function describe(corpus: string, fact: FactEnds, best: Quote, count: number) {
  const { confidence, quote, documentId, documentTitle } = best;
  const shared = { id: fact.id, corpus, confidence, evidenceCount: int(count) };
  return {
    node: { ...fact, ...shared, rank: confidenceRank(confidence, fact.id) },
    edge: { ...shared, quote, documentId, documentTitle },
  };
}

/**
 * Brings facts into line with a write. Call it once the retracted evidence is gone and before the added is
 * created. `retracted` has a fact's id once for each piece of evidence that it lost.
 */
export async function updateFacts(
  transaction: Transaction,
  corpus: string,
  retracted: readonly string[],
  added: readonly ProjectedEvidence[],
): Promise<void> {
  const lost = groupBy(retracted, String);
  const gained = groupBy(added, ({ fact }) => fact.id);
  const ids = [...new Set([...lost.keys(), ...gained.keys()])];
  const stored = new Map(
    (await transaction.forEach<StoredFact>(ids, STORED_FACT)).map((row) => [row.fact.id, row]),
  );
  const created: ReturnType<typeof describe>[] = [];
  const changed: typeof created = [];
  const emptied: { node: FactEnds }[] = [];

  for (const id of ids) {
    const before = stored.get(id);
    const fresh = gained.get(id) ?? [];
    const fact = before?.fact ?? fresh[0]!.fact;
    const count = (before?.evidenceCount ?? 0) - (lost.get(id)?.length ?? 0) + fresh.length;
    let best = before?.best;
    for (const { stored: evidence } of fresh) if (!best || evidence.rank < best.rank) best = evidence;
    if (best) (before ? changed : created).push(describe(corpus, fact, best, count));
    else emptied.push({ node: fact });
  }

  const relationOf = ({ node }: { node: FactEnds }) => node.relation;
  for (const [type, rows] of byLabel(created, relationOf)) {
    await transaction.forEach(
      rows,
      `${ENDS} CREATE (s)-[r:${type}]->(o), (f:__Fact__) SET r = row.edge, f = row.node`,
    );
  }
  const both = (type: string) =>
    `${ENDS} MATCH (f:__Fact__ {id: row.node.id}) MATCH (s)-[r:${type} {id: row.node.id}]->(o)`;
  for (const [type, rows] of byLabel(changed, relationOf)) {
    await transaction.forEach(rows, `${both(type)} SET r += row.edge, f += row.node`);
  }
  for (const [type, rows] of byLabel(emptied, relationOf)) {
    await transaction.forEach(rows, `${both(type)} DELETE r, f`);
  }
}
