import { normaliseName, searchTerms } from "../resolution/names.ts";
import type { DocumentError } from "./jobs.ts";
import { indexed, type Listing } from "./Listing.ts";
import type { StoredEvidence } from "./projectDocument.ts";
import { confidenceRank } from "./ranks.ts";
import { corpusTerm } from "./updateEntities.ts";

export interface Corpus {
  name: string;
  threshold: number;
}

export interface DocumentHead {
  corpus: string;
  id: string;
  title: string | null;
}

export interface Entity {
  id: string;
  name: string;
  type: string;
  aliases: string[];
  mentionCount: number;
}

export interface Fact {
  id: string;
  corpus: string;
  subject: Entity;
  relation: string;
  object: Entity;
  confidence: number;
  evidenceCount: number;
}

export interface Evidence extends StoredEvidence {
  corpus: string;
}

export interface FactFilter {
  relation?: string | null;
  minConfidence?: number | null;
}

export const ENTITY_FIELDS = "{.id, .name, .type, .aliases, .mentionCount}";

/** It has no owner; read it with any one. */
export const corpora: Listing<Corpus> = {
  sources: [indexed("__Corpus__", {}, "true", "name")],
  rank: "n.name",
  item: "RETURN n {.name, .threshold} AS item",
  parameters: {},
};

export const documentsOfCorpus: Listing<DocumentHead> = {
  sources: [indexed("Document", { corpus: "owner" }, "true", "id")],
  rank: "n.id",
  item: "RETURN n {.corpus, .id, .title} AS item",
  parameters: {},
};

export const errorsOfJob: Listing<DocumentError> = {
  sources: [indexed("__JobError__", { job: "owner" })],
  rank: "n.rank",
  item: "RETURN n {.position, .documentId, .code, .message} AS item",
  parameters: {},
};

/** The most confident first. */
export function evidenceOfFact(corpus: string): Listing<Evidence> {
  return {
    sources: [indexed("__Evidence__", { fact: "owner" })],
    rank: "n.rank",
    item: "RETURN n {.*, corpus: $corpus} AS item",
    parameters: { corpus },
  };
}

/** The most mentioned first. */
export function entitiesOfCorpus(type: string | null | undefined): Listing<Entity> {
  return {
    sources: [indexed("__Entity__", { corpus: "owner", ...(type != null && { type: "$type" }) })],
    rank: "n.rank",
    item: `RETURN n ${ENTITY_FIELDS} AS item`,
    parameters: { type },
  };
}

/** Entities with a word, in some name, that starts with each word of `search`. An exact name comes first. */
export function entitiesMatching(
  corpus: string,
  search: string,
  type: string | null | undefined,
): Listing<Entity> {
  const terms = searchTerms(search).map((term) => `+${term}*`);
  // No entity has the bare term "_", so a search with no words finds none.
  const query = terms.length > 0 ? `+${corpusTerm(corpus)} ${terms.join(" ")}` : "_";
  const rank = "(CASE n.key WHEN $key THEN '0' ELSE '1' END + n.rank)";
  const match = `CALL db.index.fulltext.queryNodes('spangraph_entity_search', $query) YIELD node AS n
                 WHERE ($type IS NULL OR n.type = $type)`;
  return {
    ...entitiesOfCorpus(type),
    sources: [{ match, order: rank }],
    rank,
    parameters: { query, type: type ?? null, key: normaliseName(search) },
  };
}

function facts(owners: Record<string, string>[], { relation, minConfidence }: FactFilter): Listing<Fact> {
  // The bound on the rank ends the index scan early; "~" sorts after every id.
  const filter = `n.rank < $lastRank AND n.confidence >= $minConfidence${relation != null ? " AND n.relation = $relation" : ""}`;
  const floor = minConfidence ?? 0;
  return {
    sources: owners.map((equalities) => indexed("__Fact__", equalities, filter)),
    rank: "n.rank",
    item: `MATCH (s:__Entity__ {id: n.subject}) MATCH (o:__Entity__ {id: n.object})
           RETURN n {.id, .corpus, .relation, .confidence, .evidenceCount, subject: s ${ENTITY_FIELDS}, object: o ${ENTITY_FIELDS}} AS item`,
    parameters: { relation, minConfidence: floor, lastRank: confidenceRank(floor, "~") },
  };
}

/** The most confident first, as with `factsOfEntity`. */
export function factsOfCorpus(filter: FactFilter): Listing<Fact> {
  return facts([{ corpus: "owner", ...(filter.relation != null && { relation: "$relation" }) }], filter);
}

export function factsOfEntity(roles: readonly ("subject" | "object")[], filter: FactFilter): Listing<Fact> {
  return facts(
    roles.map((role) => ({ [role]: "owner" })),
    filter,
  );
}
