// Each takes many keys and answers in their order, with null for what does not exist.
import { SpangraphError } from "../../SpangraphError.ts";
import { readCorpora, readRules } from "../corpora.ts";
import type { Cypher } from "../Database.ts";
import type { StoredEvidence } from "../projectDocument.ts";
import { CHUNK_TEXTS } from "../StoredDocument.ts";
import { fitting } from "../settle.ts";
import { FACT_ITEM, type Fact } from "./facts.ts";
import { DOCUMENT_HEAD, type DocumentHead, ENTITY_FIELDS, type Entity, FACT_COUNT } from "./listings.ts";

/** An id is looked for in one corpus, so that a key to that corpus opens no other. */
export interface Key {
  corpus: string;
  id: string;
}

async function lookUp<Value>(
  cypher: Cypher,
  keys: readonly unknown[],
  statement: string,
): Promise<(Value | null)[]> {
  const rows = await cypher.forEach<{ item: Value | null }>(
    keys,
    `OPTIONAL CALL (row) { ${statement} } RETURN item`,
  );
  return rows.map(({ item }) => item);
}

export const readDocumentHeads = (cypher: Cypher, uids: readonly string[]) =>
  lookUp<DocumentHead>(cypher, uids, `MATCH (d:Document {uid: row}) RETURN ${DOCUMENT_HEAD} AS item`);

export async function readTexts(cypher: Cypher, uids: readonly string[]): Promise<(string | null)[]> {
  const texts = await lookUp<string[]>(
    cypher,
    uids,
    `MATCH (d:Document {uid: row}) RETURN ${CHUNK_TEXTS} AS item`,
  );
  return texts.map((chunks) => chunks?.join("") || null);
}

export const readFacts = (cypher: Cypher, keys: readonly Key[]) =>
  lookUp<Fact>(cypher, keys, `MATCH (n:__Fact__ {id: row.id}) WHERE n.corpus = row.corpus ${FACT_ITEM}`);

/** The entities that have these very ids. */
export const readOwnEntities = (cypher: Cypher, keys: readonly Key[]) =>
  lookUp<Entity>(
    cypher,
    keys,
    `MATCH (e:__Entity__ {id: row.id}) WHERE e.corpus = row.corpus RETURN e ${ENTITY_FIELDS} AS item`,
  );

async function redirect(cypher: Cypher, { corpus: name, id }: Key): Promise<Entity | null> {
  const [corpus] = await readCorpora(cypher, [name]);
  if (!corpus) return null;
  const keys = (await readRules(cypher, corpus)).decisions
    .reachable([id])
    .map((each) => ({ corpus: name, id: each }));
  const joined = `MATCH (e)-[m:FROM_CHUNK {via: row.id}]->() USING INDEX m:FROM_CHUNK(via) WHERE e.corpus = row.corpus RETURN e ${ENTITY_FIELDS} AS item LIMIT 1`;
  return (
    [
      ...(await readOwnEntities(cypher, keys)),
      ...(await lookUp<Entity>(cypher, keys.slice(0, 1), joined)),
    ].find(Boolean) ?? null
  );
}

/** The id of an entity that has joined another leads to that one. */
export async function readEntities(cypher: Cypher, keys: readonly Key[]): Promise<(Entity | null)[]> {
  const entities = await readOwnEntities(cypher, keys);
  for (const [index, entity] of entities.entries())
    entities[index] = entity ?? (await redirect(cypher, keys[index]!));
  return entities;
}

export async function requireEntity(cypher: Cypher, corpus: string, id: string): Promise<Entity> {
  const [entity] = await readEntities(cypher, [{ corpus, id }]);
  if (entity) return entity;
  throw new SpangraphError(
    "ENTITY_NOT_FOUND",
    `The corpus has no entity ${JSON.stringify(id.slice(0, 100))}; take an id from a search.`,
  );
}

export const countFacts = (cypher: Cypher, entities: readonly string[]) =>
  lookUp<number>(cypher, entities, `MATCH (n:__Entity__ {id: row}) RETURN ${FACT_COUNT} AS item`);

/** How many different quotes each fact has, and the dates of the first and last documents that state it. */
export const summariseEvidence = (cypher: Cypher, facts: readonly string[]) =>
  lookUp<{ quotes: number; first: string | null; last: string | null }>(
    cypher,
    facts,
    "MATCH (e:__Evidence__) WHERE e.fact = row AND e.rank > '' RETURN {quotes: count(DISTINCT e.quote), first: min(e.date), last: max(e.date)} AS item",
  );

export const readBestEvidence = (cypher: Cypher, facts: readonly string[]) =>
  lookUp<StoredEvidence>(
    cypher,
    facts,
    "MATCH (e:__Evidence__) USING INDEX e:__Evidence__(fact, rank) WHERE e.fact = row AND e.rank > '' RETURN e {.*} AS item ORDER BY e.fact, e.rank LIMIT 1",
  );

/** The names that each document uses for an entity. */
export const readNamesByDocument = (cypher: Cypher, entity: string) =>
  cypher.forEach<{ id: string; names: string[] }>(
    [entity],
    "MATCH (:__Entity__ {id: row})-[m:FROM_CHUNK]->()-[:FROM_DOCUMENT]->(d) UNWIND m.names AS name RETURN d.id AS id, collect(DISTINCT name) AS names",
  );

/** Some chunks of about this length in all, from documents that nobody has annotated. */
export async function sampleChunks(cypher: Cypher, corpus: string, length: number): Promise<string[]> {
  const rows = await cypher.forEach<{ text: string }>(
    [corpus],
    `MATCH (d:Document) USING INDEX d:Document(corpus, id)
     WHERE d.corpus = row AND d.id > '' AND NOT EXISTS { (a:__Annotation__) WHERE a.document = d.uid AND a.rank > '' }
     WITH d LIMIT 5000
     CALL (d) { MATCH (d)<-[:FROM_DOCUMENT]-(c) RETURN c ORDER BY c.index LIMIT 5 }
     RETURN c.text AS text ORDER BY c.index, d.uid LIMIT 5000`,
  );
  return fitting(
    rows.map(({ text }) => text),
    length,
  );
}
