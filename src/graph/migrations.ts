import { SpangraphError } from "../SpangraphError.ts";
import type { Database } from "./Database.ts";

const nameFor = (label: string, properties: string[]) =>
  `spangraph_${label.replaceAll("_", "")}_${properties.join("_")}`.toLowerCase();

const unique = (label: string, property: string) =>
  `CREATE CONSTRAINT ${nameFor(label, [property])} IF NOT EXISTS FOR (n:${label}) REQUIRE n.${property} IS UNIQUE`;

const index = (label: string, ...properties: string[]) =>
  `CREATE INDEX ${nameFor(label, properties)} IF NOT EXISTS FOR (n:${label}) ON (${properties.map((property) => `n.${property}`)})`;

const fulltext = (name: string, label: string) =>
  `CREATE FULLTEXT INDEX ${name} IF NOT EXISTS FOR (n:${label}) ON EACH [n.searchTerms]
   OPTIONS { indexConfig: { \`fulltext.analyzer\`: 'whitespace' } }`;

/**
 * Migration i takes the graph from format i to format i + 1. Its statements run one after another, and again
 * after a crash, so each must be safe to repeat. A released migration never changes.
 */
const MIGRATIONS: readonly (readonly string[])[] = [
  [
    unique("__Spangraph__", "name"),
    unique("__Corpus__", "name"),
    index("__Corpus__", "isDeleting"),
    unique("Document", "uid"),
    index("Document", "outdated"),
    index("Document", "awaits"),
    index("Document", "corpus", "date"),
    index("Document", "corpus", "doubt"),
    index("Document", "corpus", "id"),
    unique("__Extraction__", "document"),
    unique("Chunk", "uid"),
    unique("__Entity__", "id"),
    index("__Entity__", "corpus", "rank"),
    index("__Entity__", "corpus", "type", "rank"),
    fulltext("spangraph_entity_search", "__Entity__"),
    fulltext("spangraph_passage_search", "Chunk"),
    "CREATE INDEX spangraph_from_chunk_via IF NOT EXISTS FOR ()-[m:FROM_CHUNK]-() ON (m.via)",
    unique("__Name__", "id"),
    unique("__Fact__", "id"),
    index("__Fact__", "corpus", "rank"),
    index("__Fact__", "corpus", "relation", "rank"),
    index("__Fact__", "subject", "rank"),
    index("__Fact__", "object", "rank"),
    index("__Evidence__", "fact", "rank"),
    unique("__Queue__", "corpus"),
    unique("__Job__", "id"),
    index("__Job__", "state"),
    unique("__Task__", "id"),
    index("__Task__", "document"),
    index("__Task__", "job", "lease", "generation"),
    index("__Parked__", "job"),
    index("__Parked__", "document"),
    unique("__Lease__", "id"),
    index("__Lease__", "until"),
    index("__Job__", "corpus", "rank"),
    index("__Change__", "job", "rank"),
    unique("__Annotation__", "uid"),
    index("__Annotation__", "corpus", "rank"),
    index("__Annotation__", "document", "rank"),
    index("__Annotation__", "decides"),
    unique("__Review__", "id"),
    index("__Model__", "version"),
    index("__Model__", "corpus", "rank"),
    unique("__ModelPart__", "id"),
    unique("__ApiKey__", "name"),
    index("__JobError__", "job", "rank"),
  ],
];

export const GRAPH_FORMAT = MIGRATIONS.length;

export async function migrate(database: Database): Promise<void> {
  const [stamp] = await database.read<{ format: number }>(
    "MATCH (s:__Spangraph__ {name: 'graph'}) RETURN s.format AS format",
  );
  const found = stamp?.format ?? 0;
  if (found > GRAPH_FORMAT) {
    throw new SpangraphError(
      "GRAPH_TOO_NEW",
      `The graph has format ${found} and this release reads up to ${GRAPH_FORMAT}; upgrade Spangraph.`,
    );
  }
  for (let format = found + 1; format <= GRAPH_FORMAT; format++) {
    for (const statement of [...MIGRATIONS[format - 1]!, "CALL db.awaitIndexes(3600)"]) {
      await database
        .write((transaction) => transaction.run(statement))
        .catch((error: { code?: string }) => {
          // Another process made it at the same moment.
          if (!/AlreadyExists/.test(error.code ?? "")) throw error;
        });
    }
    await database.write((transaction) =>
      transaction.run("MERGE (s:__Spangraph__ {name: 'graph'}) SET s.format = toInteger($format)", {
        format,
      }),
    );
  }
}
