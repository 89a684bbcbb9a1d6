import { randomUUID } from "node:crypto";
import { afterAll, inject } from "vitest";
import { openDatabase } from "../../src/graph/openDatabase.ts";
import { corpusTerm } from "../../src/graph/updateEntities.ts";

export const { database, local } = await openDatabase({ SPANGRAPH_HOME: inject("home") });
afterAll(() => database.close());

export const newCorpus = () => `corpus ${randomUUID()}`;

/** Every node and relationship of a corpus, with all their properties, in a fixed order. */
export async function snapshot(corpus) {
  const rows = await database.read(
    `CALL () {
       MATCH (n:Document|Chunk|__Entity__|__Fact__|__Annotation__ {corpus: $corpus}) RETURN n
       UNION MATCH (n:__Name__) WHERE n.id STARTS WITH $prefix RETURN n
       UNION MATCH (n:__Evidence__)-[:QUOTES]->(:Chunk {corpus: $corpus}) RETURN n
       UNION MATCH (d:Document {corpus: $corpus}) MATCH (n:__Extraction__ {document: d.uid}) RETURN n
     }
     RETURN labels(n) AS labels, properties(n) AS node,
            [(n)-[r]->(m) | [type(r), coalesce(m.uid, m.id), properties(r)]] AS edges`,
    { corpus, prefix: corpusTerm(corpus) },
  );
  const counts = await database.read(
    "MATCH (c:__Corpus__ {name: $corpus}) WHERE c.counts <> '{}' RETURN c.counts AS counts",
    { corpus },
  );
  const sortKeys = (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const json = (value) => JSON.stringify(value, sortKeys);
  return rows
    .map(({ labels, node, edges }) => `${labels.sort()} ${json(node)} ${edges.map(json).sort()}`)
    .sort()
    .concat(counts.map(json));
}
