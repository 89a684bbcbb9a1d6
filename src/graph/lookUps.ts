// Each takes many keys and answers in their order, with null for what does not exist.
import type { Extraction } from "../extraction/Extraction.ts";
import type { Database } from "./Database.ts";
import { type DocumentHead, ENTITY_FIELDS, type Entity } from "./listings.ts";
import { unpackExtraction } from "./storedExtraction.ts";

async function lookUp<Value>(
  database: Database,
  keys: readonly unknown[],
  cypher: string,
): Promise<(Value | null)[]> {
  const rows = await database.readEach<{ value: Value | null }>(
    keys,
    "key",
    `OPTIONAL CALL (key) { ${cypher} } RETURN value`,
  );
  return rows.map(({ value }) => value);
}

export function readDocumentHeads(
  database: Database,
  uids: readonly string[],
): Promise<(DocumentHead | null)[]> {
  return lookUp(database, uids, "MATCH (d:Document {uid: key}) RETURN d {.corpus, .id, .title} AS value");
}

/** A document's text is kept once, in its chunks. */
export async function readTexts(database: Database, uids: readonly string[]): Promise<(string | null)[]> {
  const texts = await lookUp<string[]>(
    database,
    uids,
    "MATCH (:Document {uid: key})<-[:FROM_DOCUMENT]-(c) WITH c ORDER BY c.index RETURN collect(c.text) AS value",
  );
  return texts.map((chunks) => chunks?.join("") || null);
}

export async function readExtractions(
  database: Database,
  uids: readonly string[],
): Promise<(Extraction | null)[]> {
  const packed = await lookUp<string>(
    database,
    uids,
    "MATCH (x:__Extraction__ {document: key}) RETURN x.json AS value",
  );
  return packed.map((json) => (json === null ? null : unpackExtraction(json)));
}

export function readEntities(
  database: Database,
  keys: readonly { corpus: string; id: string }[],
): Promise<(Entity | null)[]> {
  return lookUp(
    database,
    keys,
    `MATCH (e:__Entity__ {id: key.id}) WHERE e.corpus = key.corpus RETURN e ${ENTITY_FIELDS} AS value`,
  );
}

/** How many different quotes each fact has. */
export function countQuotes(database: Database, facts: readonly string[]): Promise<(number | null)[]> {
  return lookUp(
    database,
    facts,
    "MATCH (e:__Evidence__) WHERE e.fact = key AND e.rank > '' RETURN count(DISTINCT e.quote) AS value",
  );
}
