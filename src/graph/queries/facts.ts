import type { Database } from "../Database.ts";
import { confidenceRank } from "../ranks.ts";
import { type DocumentFilter, documentCondition, isFiltered, matchDocuments } from "./documentFilter.ts";
import { indexed, type Listing } from "./Listing.ts";
import { ENTITY_FIELDS, type Entity } from "./listings.ts";

export interface Fact {
  id: string;
  corpus: string;
  subject: Entity;
  relation: string;
  object: Entity;
  confidence: number;
  evidenceCount: number;
}

export interface FactFilter extends DocumentFilter {
  relation?: string | null;
  relations?: readonly string[] | null;
  minConfidence?: number | null;
}

export type Role = "subject" | "object";

/** Up to this many documents, and this much text, it is quicker to go from the documents to their facts. */
const FEW_DOCUMENTS = { count: 3000, length: 3_000_000 };

/** For a `__Fact__` bound to `n`. */
export const FACT_ITEM = `MATCH (s:__Entity__ {id: n.subject}) MATCH (o:__Entity__ {id: n.object})
  RETURN n {.id, .corpus, .relation, .confidence, .evidenceCount, subject: s ${ENTITY_FIELDS}, object: o ${ENTITY_FIELDS}} AS item`;

export function factCondition({ relation, relations, minConfidence }: FactFilter) {
  const floor = minConfidence ?? 0;
  const wanted = relation != null ? [relation] : relations;
  return {
    // The bound on the rank ends the index scan early; "~" sorts after every id.
    condition: `n.rank < $lastRank AND n.confidence >= $minConfidence${wanted ? " AND n.relation IN $wanted.relations" : ""}`,
    parameters: {
      relation,
      wanted: { relations: wanted },
      minConfidence: floor,
      lastRank: confidenceRank(floor, "~"),
    },
  };
}

function facts(owners: Record<string, string>[], filter: FactFilter): Listing<Fact> {
  const [own, documents] = [factCondition(filter), documentCondition(filter)];
  const stated = `EXISTS { MATCH (e:__Evidence__) USING INDEX e:__Evidence__(fact, rank) WHERE e.fact = n.id AND e.rank > ''
                           MATCH (e)-[:QUOTES]->()-[:FROM_DOCUMENT]->(d) WHERE ${documents.condition} }`;
  const condition = isFiltered(filter) ? `${own.condition} AND ${stated}` : own.condition;
  return {
    sources: owners.map((equalities) => indexed("__Fact__", equalities, condition)),
    rank: "n.rank",
    item: FACT_ITEM,
    parameters: { ...own.parameters, ...documents.parameters },
  };
}

/** The most confident first, as with `factsOfEntity`. */
export async function factsOfCorpus(
  database: Database,
  corpus: string,
  filter: FactFilter,
): Promise<Listing<Fact>> {
  const listing = facts(
    [{ corpus: "owner", ...(filter.relation != null && { relation: "$relation" }) }],
    filter,
  );
  if (!isFiltered(filter)) return listing;
  const [found] = await database.read<{ count: number; length: number }>(
    `WITH $corpus AS owner ${matchDocuments(filter)} WITH d LIMIT ${FEW_DOCUMENTS.count} RETURN count(d) AS count, sum(d.length) AS length`,
    { ...listing.parameters, corpus },
  );
  if (
    filter.documentId == null &&
    (found!.count === FEW_DOCUMENTS.count || found!.length > FEW_DOCUMENTS.length)
  )
    return listing;
  const match = `${matchDocuments(filter)} MATCH (d)<-[:FROM_DOCUMENT]-()<-[:QUOTES]-(e) WITH DISTINCT e.fact AS id
                 MATCH (n:__Fact__ {id: id}) WHERE ${factCondition(filter).condition}`;
  return { ...listing, sources: [{ match, order: "n.rank" }] };
}

export function factsOfEntity(roles: readonly Role[], filter: FactFilter): Listing<Fact> {
  return facts(
    roles.map((role) => ({ [role]: "owner" })),
    filter,
  );
}

/** 1867 and 7 November 1867 agree, and so do Warsaw and the Poland that it lies in. */
const RIVAL = `MATCH (rival:__Fact__) USING INDEX rival:__Fact__(subject, rank)
  WHERE rival.subject = n.subject AND rival.rank > '' AND rival.relation = n.relation AND rival <> n
  MATCH (a:__Entity__ {id: n.object}) MATCH (b:__Entity__ {id: rival.object})
  WHERE NOT coalesce(a.value STARTS WITH b.value OR b.value STARTS WITH a.value, false) AND NOT EXISTS { (a)--(b) }`;

/** For each subject with objects that disagree, in a relation that allows one, its most confident fact. */
export function conflicts(relations: readonly string[]): Listing<Fact> {
  const isFirst = `NOT EXISTS { MATCH (better:__Fact__) USING INDEX better:__Fact__(subject, rank)
                                WHERE better.subject = n.subject AND better.rank < n.rank AND better.relation = n.relation }`;
  const { match } = indexed(
    "__Fact__",
    { corpus: "owner", relation: "relation" },
    `${isFirst} AND EXISTS { ${RIVAL} } AND n.rank > ''`,
  );
  return {
    sources: [{ match: `UNWIND $wanted.relations AS relation ${match}`, order: "n.rank" }],
    rank: "n.rank",
    item: FACT_ITEM,
    parameters: { wanted: { relations } },
  };
}
