import { int } from "neo4j-driver";
import { searchTerms } from "../resolution/names.ts";
import type { Transaction } from "./Database.ts";
import { chunkUid, type Projection } from "./projectDocument.ts";
import { contentHash, documentUid, type ExtractedDocument } from "./StoredDocument.ts";
import { packExtraction } from "./storedExtraction.ts";
import { corpusTerm } from "./updateEntities.ts";

const integers = (numbers: readonly number[]) => numbers.map((number) => int(number));

/** What is worked out from a document and kept with it. */
export interface Derived {
  /** JSON: what it adds to the counts of names. */
  tallies: string;
  /** How much a reviewer could teach on it. */
  doubt: number;
}

export async function createDocuments(
  transaction: Transaction,
  corpus: string,
  documents: readonly (ExtractedDocument & Derived)[],
): Promise<void> {
  const rows = documents.map((document) => {
    const {
      id,
      title,
      date,
      subject,
      language,
      doubt,
      tallies,
      text,
      metadata = [],
      pages,
      extraction,
    } = document;
    const [uid, hash] = [documentUid(corpus, id), contentHash(document)];
    return {
      node: {
        ...{ uid, corpus, id, title, date, subject, language, doubt, hash },
        model: extraction.model,
        length: int(text.length),
        pages: pages && integers(pages),
        ...(metadata.length > 0 && {
          metadataKeys: metadata.map(({ key }) => key),
          metadataValues: metadata.map(({ value }) => value),
        }),
      },
      extraction: { document: uid, hash, tallies, json: packExtraction(extraction) },
    };
  });
  await transaction.forEach(
    rows,
    "CREATE (d:Document), (x:__Extraction__) SET d = row.node, x = row.extraction",
  );

  const chunks = documents.flatMap(({ text: whole, extraction }, number) =>
    extraction.chunks.map(({ start, end }, index) => {
      const [document, text] = [rows[number]!.node.uid, whole.slice(start, end)];
      const terms = [corpusTerm(corpus), ...searchTerms(text)].join(" ");
      return {
        document,
        previous: index > 0 ? chunkUid(document, index - 1) : null,
        node: {
          uid: chunkUid(document, index),
          corpus,
          index: int(index),
          start: int(start),
          text,
          searchTerms: terms,
        },
      };
    }),
  );
  await transaction.forEach(
    chunks,
    "MATCH (d:Document {uid: row.document}) CREATE (c:Chunk)-[:FROM_DOCUMENT]->(d) SET c = row.node",
  );
  await transaction.forEach(
    chunks.flatMap(({ previous, node }) => (previous ? [[previous, node.uid]] : [])),
    "MATCH (a:Chunk {uid: row[0]}) MATCH (b:Chunk {uid: row[1]}) CREATE (a)-[:NEXT_CHUNK]->(b)",
  );
}

export async function createProvenance(
  transaction: Transaction,
  { links, evidence }: Projection,
): Promise<void> {
  // Links are most of what is written, so they travel as lists, under their chunk.
  await transaction.forEach(
    Array.from(
      Map.groupBy(links, ({ chunk }) => chunk),
      ([chunk, own]) => [
        chunk,
        own.map(({ entity, mentions: m }) => [
          entity.id,
          m.names,
          integers(m.starts),
          integers(m.ends),
          m.confidences,
          m.via,
        ]),
      ],
    ),
    `MATCH (c:Chunk {uid: row[0]}) UNWIND row[1] AS m MATCH (e:__Entity__ {id: m[0]})
     CREATE (e)-[:FROM_CHUNK {names: m[1], starts: m[2], ends: m[3], confidences: m[4], via: m[5]}]->(c)`,
  );
  await transaction.forEach(
    evidence.map(({ chunk, stored }) => ({
      chunk,
      node: { ...stored, offsets: integers(stored.offsets), page: stored.page && int(stored.page) },
    })),
    "MATCH (c:Chunk {uid: row.chunk}) CREATE (e:__Evidence__)-[:QUOTES]->(c) SET e = row.node",
  );
}
