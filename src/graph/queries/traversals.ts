import { int } from "neo4j-driver";
import { isValue, VALUE_TYPES } from "../../resolution/EntityKey.ts";
import type { Database } from "../Database.ts";
import { type Fact, type FactFilter, factsOfEntity } from "./facts.ts";
import { type Listing, readPages } from "./Listing.ts";
import type { Entity } from "./listings.ts";
import { readFacts, readOwnEntities } from "./lookUps.ts";

type FactRow = [
  id: string,
  subject: string,
  relation: string,
  object: string,
  confidence: number,
  evidenceCount: number,
];

export interface Subgraph {
  entities: Entity[];
  facts: Fact[];
}

/**
 * The entities up to `depth` facts away, nearest and surest first, until there are `limit` facts. Each step has an
 * equal share, and so has each entity in it, so that one hub does not take all.
 */
export async function neighbourhood(
  database: Database,
  centre: Entity,
  depth: number,
  limit: number,
  filter: FactFilter,
): Promise<Subgraph & { isTruncated: boolean }> {
  const entities = new Map([[centre.id, centre]]);
  const facts = new Map<string, Fact>();
  // Facts come as bare rows, and each entity is then read once.
  const rows: Listing<FactRow> = {
    ...factsOfEntity(["subject", "object"], filter),
    item: "RETURN [n.id, n.subject, n.relation, n.object, n.confidence, n.evidenceCount] AS item",
    itemType: undefined,
  };
  const { corpus } = centre;
  let isTruncated = false;
  let frontier = [centre.id];
  for (let step = 0; step < depth && frontier.length > 0; step++) {
    const room = facts.size + Math.ceil((limit - facts.size) / (depth - step));
    // One more, for the fact that led to each.
    const each = Math.ceil((room - facts.size) / frontier.length) + Number(step > 0);
    const pages = await readPages(database, rows, frontier, each);
    const inTurn = pages
      .flatMap(({ items }) => items.map((row, turn) => ({ row, turn })))
      .sort((a, b) => a.turn - b.turn);
    const fresh = [...new Map(inTurn.map(({ row }) => [row[0], row])).values()].filter(
      ([id]) => !facts.has(id),
    );
    const taken = fresh.slice(0, room - facts.size);
    isTruncated ||= pages.some(({ hasMore }) => hasMore) || taken.length < fresh.length;

    const ends = [...new Set(taken.flatMap(([, subject, , object]) => [subject, object]))].filter(
      (id) => !entities.has(id),
    );
    const found = (
      await readOwnEntities(
        database,
        ends.map((id) => ({ corpus, id })),
      )
    ).filter((entity) => entity !== null);
    for (const entity of found) entities.set(entity.id, entity);
    for (const [id, from, relation, to, confidence, evidenceCount] of taken) {
      const [subject, object] = [entities.get(from), entities.get(to)];
      if (subject && object)
        facts.set(id, { id, corpus, subject, relation, object, confidence, evidenceCount });
    }
    frontier = found.filter(({ type }) => !isValue(type)).map(({ id }) => id);
  }
  return { entities: [...entities.values()], facts: [...facts.values()], isTruncated };
}

/** Up to `count` of the shortest chains of facts between two entities, in either direction and through no date or number. */
export async function shortestPaths(
  database: Database,
  from: Entity,
  to: Entity,
  maxLength: number,
  count: number,
  { relations, minConfidence }: FactFilter,
): Promise<Subgraph[]> {
  if (from.id === to.id) return [{ entities: [from], facts: [] }];
  const conditions = [
    relations ? "type(r) IN $wanted.relations AND type(r) <> 'FROM_CHUNK'" : "type(r) <> 'FROM_CHUNK'",
    ...(minConfidence ? ["r.confidence >= $minConfidence"] : []),
  ];
  const rows = await database.read<{ ids: string[] }>(
    `MATCH (a:__Entity__ {id: $from}) MATCH (b:__Entity__ {id: $to})
     MATCH path = ${count === 1 ? "shortestPath" : "allShortestPaths"}((a)-[*..${Math.trunc(maxLength)}]-(b))
     WHERE all(r IN relationships(path) WHERE ${conditions.join(" AND ")})
       AND all(n IN nodes(path) WHERE n = a OR n = b OR NOT n:${VALUE_TYPES.join("|")})
     RETURN [r IN relationships(path) | r.id] AS ids LIMIT $count`,
    { from: from.id, to: to.id, wanted: { relations }, minConfidence, count: int(count) },
  );
  const found = await readFacts(
    database,
    rows.flatMap(({ ids }) => ids.map((id) => ({ corpus: from.corpus, id }))),
  );
  const byId = new Map(found.map((fact) => [fact?.id, fact]));
  return rows.flatMap(({ ids }) => {
    const facts = ids.flatMap((id) => byId.get(id) ?? []);
    const entities = [from];
    for (const { subject, object } of facts)
      entities.push(subject.id === entities.at(-1)!.id ? object : subject);
    return facts.length === ids.length ? [{ entities, facts }] : [];
  });
}
