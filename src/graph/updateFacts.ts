import { int } from "neo4j-driver";
import type { Transaction } from "./Database.ts";
import { byLabel } from "./labels.ts";
import type { FactEnds, ProjectedEvidence, StoredEvidence } from "./projectDocument.ts";
import { confidenceRank } from "./ranks.ts";

type Quote = Pick<StoredEvidence, "rank" | "confidence" | "quote" | "documentId" | "documentTitle">;

interface StoredFact {
  fact: FactEnds;
  element: string;
  evidenceCount: number;
  /** The best evidence that it keeps. */
  best: Quote | null;
  /** Of its ends, if it keeps none. */
  names: string[] | null;
}

/** A fact that entered (1) or left (−1) the graph. */
export interface FactChange {
  fact: FactEnds;
  change: 1 | -1;
  names: { subject: string; object: string };
}

const STORED_FACT = `
  MATCH (f:__Fact__ {id: row.id})
  OPTIONAL CALL (row) {
    MATCH (e:__Evidence__) USING INDEX e:__Evidence__(fact, rank)
    WHERE e.fact = row.id AND e.rank > '' AND NOT e.rank IN row.lost
    RETURN e ORDER BY e.fact, e.rank LIMIT 1
  }
  RETURN f {.id, .subject, .relation, .object} AS fact, elementId(f) AS element, f.evidenceCount AS evidenceCount,
         e {.rank, .confidence, .quote, .documentId, .documentTitle} AS best,
         CASE WHEN e IS NULL THEN COLLECT { UNWIND [f.subject, f.object] AS id MATCH (n:__Entity__ {id: id}) RETURN n.name } END AS names`;

const ENDS = "MATCH (s:__Entity__ {id: row.subject}) MATCH (o:__Entity__ {id: row.object})";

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
 * Brings facts into line with the evidence that a write is about to delete and create. `emptied` is the element ids
 * of the fact nodes left with none, to be deleted.
 */
export async function updateFacts(
  transaction: Transaction,
  corpus: string,
  retracted: readonly Pick<StoredEvidence, "fact" | "rank">[],
  added: readonly ProjectedEvidence[],
): Promise<{ emptied: string[]; changes: FactChange[] }> {
  const lost = Map.groupBy(retracted, ({ fact }) => fact);
  const gained = Map.groupBy(added, ({ fact }) => fact.id);
  const ids = [...new Set([...lost.keys(), ...gained.keys()])];
  const rows = await transaction.forEach<StoredFact>(
    ids.map((id) => ({ id, lost: lost.get(id)?.map(({ rank }) => rank) ?? [] })),
    STORED_FACT,
  );
  const stored = new Map(rows.map((row) => [row.fact.id, row]));
  const changes: FactChange[] = [];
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
    if (!before)
      changes.push({
        fact,
        change: 1,
        names: { subject: fresh[0]!.stored.subject, object: fresh[0]!.stored.object },
      });
    if (!best)
      changes.push({ fact, change: -1, names: { subject: before!.names![0]!, object: before!.names![1]! } });
  }

  const nodes = (facts: { node: FactEnds }[]) => facts.map(({ node }) => node);
  await transaction.forEach(nodes(created), "CREATE (f:__Fact__) SET f = row");
  await transaction.forEach(nodes(changed), "MATCH (f:__Fact__ {id: row.id}) SET f += row");

  async function forEachEdge(
    facts: { node: FactEnds; edge?: object }[],
    cypher: (type: string) => string,
  ): Promise<void> {
    for (const [type, own] of byLabel(facts, ({ node }) => node.relation)) {
      const rows = own.map(({ node: { subject, object }, edge }) => ({ subject, object, edge }));
      // With both ends bound first, Neo4j looks from the one that has fewer relationships of the type.
      await transaction.forEach(rows, `${ENDS} CALL (row, s, o) { ${cypher(type)} }`, {
        relation: own[0]!.node.relation,
      });
    }
  }
  // A dynamic type needs one plan for all relations. Each statement still has just one, because early 5.26
  // releases mix up types that vary by row; and a match needs it written out, or it reads every relationship.
  await forEachEdge(created, () => "CREATE (s)-[r:$($relation)]->(o) SET r = row.edge");
  await forEachEdge(changed, (type) => `MATCH (s)-[r:${type}]->(o) SET r += row.edge`);
  await forEachEdge(emptied, (type) => `MATCH (s)-[r:${type}]->(o) DELETE r`);
  return { emptied: emptied.map(({ node }) => stored.get(node.id)!.element), changes };
}
