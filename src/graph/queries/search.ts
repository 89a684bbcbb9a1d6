import { keyName } from "../../resolution/EntityKey.ts";
import { normaliseName, searchTerms } from "../../resolution/names.ts";
import type { Database } from "../Database.ts";
import { corpusTerm, nameTerm } from "../updateEntities.ts";
import type { Listing } from "./Listing.ts";
import { type DocumentName, type Entity, entitiesOfCorpus } from "./listings.ts";

/** With more matches than this, it is quicker to go down the entities by rank than to sort the matches. */
const MANY = 1000;
const MAX_PASSAGES = 1000;

export interface Passage {
  document: DocumentName;
  text: string;
  start: number;
}

const within = (corpus: string, clauses: string[]) =>
  `+${corpusTerm(corpus)} ${clauses.map((clause) => `+(${clause})`).join(" ")}`;
/** A longer word may have more slips. Numbers may have none. */
const misspelt = (term: string) =>
  term.length < 4 || /\d/.test(term)
    ? `${term} ${term}*`
    : `${term} ${term}* ${term}~${term.length < 8 ? 1 : 2}`;

/** The first of the queries that finds anything, with the element ids of up to `limit` nodes. One with no terms finds nothing. */
async function firstMatching(database: Database, index: string, queries: string[], limit: number) {
  for (const query of queries.filter((each) => each.includes("("))) {
    const [row] = await database.read<{ elements: string[] }>(
      "CALL db.index.fulltext.queryNodes($index, $query, {limit: toInteger($limit)}) YIELD node RETURN collect(elementId(node)) AS elements",
      { index, query, limit },
    );
    if (row!.elements.length > 0) return { query, elements: row!.elements };
  }
  return { query: "_", elements: [] };
}

/**
 * Entities with a word, in some name, that starts with each word of `search`; or, if there are none, with a word
 * that is nearly it. A whole name comes first.
 */
export async function entitiesMatching(
  database: Database,
  corpus: string,
  search: string,
  type: string | null | undefined,
): Promise<Listing<Entity>> {
  const terms = searchTerms(search);
  const prefixes = within(
    corpus,
    terms.map((term) => `${term}*`),
  );
  const bare = keyName(search, "Organization");
  const forgiving = within(
    corpus,
    (bare === normaliseName(search) ? terms : searchTerms(bare)).map(misspelt),
  );
  const { query, elements } = await firstMatching(
    database,
    "spangraph_entity_search",
    [prefixes, forgiving],
    MANY,
  );

  const isExact = "n.searchTerms CONTAINS $exact";
  const rank = `(CASE WHEN ${isExact} THEN '0' ELSE '1' END + n.rank)`;
  const found = (parameter: string) => ({
    match: `CALL db.index.fulltext.queryNodes('spangraph_entity_search', ${parameter}) YIELD node AS n WHERE ($type IS NULL OR n.type = $type)`,
    order: rank,
  });
  const byRank = entitiesOfCorpus(
    type,
    `n.rank > '' AND NOT ${isExact} AND all(term IN $wanted.terms WHERE n.searchTerms CONTAINS term)`,
  );
  const parameters = {
    query,
    type: type ?? null,
    exact: nameTerm(search),
    exactQuery: within(corpus, [nameTerm(search)]),
    wanted: { elements: elements.length < MANY ? elements : [], terms: terms.map((term) => ` ${term}`) },
  };
  if (elements.length < MANY) {
    const match =
      "UNWIND $wanted.elements AS element MATCH (n:__Entity__) WHERE elementId(n) = element AND n.corpus = owner AND ($type IS NULL OR n.type = $type)";
    return { ...byRank, sources: [{ match, order: rank }], rank, parameters };
  }
  const sources = query === prefixes ? [found("$exactQuery"), ...byRank.sources] : [found("$query")];
  return { ...byRank, sources, counted: [found("$query")], rank, parameters };
}

/** The chunks that hold every word of `search`, in the same forgiving way; the best thousand, best first. */
export async function passagesMatching(
  database: Database,
  corpus: string,
  search: string,
): Promise<Listing<Passage>> {
  const terms = searchTerms(search);
  const queries = [terms.map((term) => `${term} ${term}*`), terms.map(misspelt)].map((clauses) =>
    within(corpus, clauses),
  );
  const { query } = await firstMatching(database, "spangraph_passage_search", queries, 1);
  const match = `CALL db.index.fulltext.queryNodes('spangraph_passage_search', $query, {limit: ${MAX_PASSAGES}}) YIELD node, score
                 WITH {chunk: node, rank: toString(9999999 - toInteger(100 * score)) + node.uid} AS n WHERE true`;
  return {
    sources: [{ match, order: "n.rank" }],
    rank: "n.rank",
    item: "WITH n.chunk AS c MATCH (c)-[:FROM_DOCUMENT]->(d) RETURN {document: d {.corpus, .id, .title}, text: c.text, start: c.start} AS item",
    parameters: { query },
  };
}

/** The ids of the entities that have exactly this name or alias. */
export async function entitiesNamed(database: Database, corpus: string, name: string): Promise<string[]> {
  const query = within(corpus, [[name, keyName(name, "Organization")].map(nameTerm).join(" ")]);
  const rows = await database.read<{ id: string }>(
    "CALL db.index.fulltext.queryNodes('spangraph_entity_search', $query) YIELD node RETURN node.id AS id",
    { query },
  );
  return rows.map(({ id }) => id);
}
