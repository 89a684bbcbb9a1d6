import { int } from "neo4j-driver";
import { isValue, VALUE_TYPES } from "../../resolution/EntityKey.ts";
import type { Database } from "../Database.ts";
import { type Fact, type FactFilter, factsOfEntity } from "./facts.ts";
import { type Listing, readPages } from "./Listing.ts";
import type { Entity } from "./listings.ts";
import { readFacts } from "./lookUps.ts";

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
  // Only the facts that are taken are read whole.
  const ids: Listing<string> = {
    ...factsOfEntity(["subject", "object"], filter),
    item: "RETURN n.id AS item",
    itemType: undefined,
  };
  let isTruncated = false;
  let frontier = [centre.id];
  for (let step = 0; step < depth && frontier.length > 0; step++) {
    const room = facts.size + Math.ceil((limit - facts.size) / (depth - step));
    // One more, for the fact that led to each.
    const each = Math.ceil((room - facts.size) / frontier.length) + Number(step > 0);
    const pages = await readPages(database, ids, frontier, each);
    const inTurn = pages
      .flatMap(({ items }) => items.map((id, turn) => ({ id, turn })))
      .sort((a, b) => a.turn - b.turn);
    const fresh = [...new Set(inTurn.map(({ id }) => id))].filter((id) => !facts.has(id));
    isTruncated ||= pages.some(({ hasMore }) => hasMore) || fresh.length > room - facts.size;
    const found = await readFacts(
      database,
      fresh.slice(0, room - facts.size).map((id) => ({ corpus: centre.corpus, id })),
    );
    frontier = [];
    for (const fact of found.filter((each) => each !== null)) {
      facts.set(fact.id, fact);
      for (const end of [fact.subject, fact.object].filter(({ id }) => !entities.has(id))) {
        entities.set(end.id, end);
        if (!isValue(end.type)) frontier.push(end.id);
      }
    }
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
