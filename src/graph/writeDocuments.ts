import { int } from "neo4j-driver";
import { groupBy } from "../groupBy.ts";
import type { Transaction } from "./Database.ts";
import { contentHash, type ProjectedEntity, type Projection } from "./projectDocument.ts";
import { packExtraction } from "./storedExtraction.ts";
import { type MentionChange, updateEntities } from "./updateEntities.ts";
import { updateFacts } from "./updateFacts.ts";

/** The stored documents that a write takes out, and what entities and facts lose with them. */
interface Retraction {
  documentIds: string[];
  /** The element ids of the documents, and of their extractions, chunks and evidence. */
  elements: string[];
  mentions: MentionChange[];
  /** The fact of each piece of evidence. */
  facts: string[];
}

/** Reads what documents hold, and frees their unique keys for new versions. */
async function retract(transaction: Transaction, uids: readonly string[]): Promise<Retraction> {
  const documents = await transaction.forEach<{ id: string; own: string[]; chunks: string[] }>(
    uids,
    `MATCH (d:Document {uid: row}) MATCH (x:__Extraction__ {document: row}) REMOVE d.uid, x.document
     RETURN d.id AS id, [elementId(d), elementId(x)] AS own, [(c)-[:FROM_DOCUMENT]->(d) | elementId(c)] AS chunks`,
  );
  const chunks = await transaction.forEach<{
    links: { entity: ProjectedEntity; names: string[] }[];
    evidence: { element: string; fact: string }[];
  }>(
    documents.flatMap((document) => document.chunks),
    `MATCH (c) WHERE elementId(c) = row REMOVE c.uid
     RETURN [(c)<-[m:FROM_CHUNK]-(e) | {entity: e {.id, .key, .type}, names: m.names}] AS links,
            [(c)<-[:QUOTES]-(e) | {element: elementId(e), fact: e.fact}] AS evidence`,
  );
  const links = chunks.flatMap((chunk) => chunk.links);
  const evidence = chunks.flatMap((chunk) => chunk.evidence);
  return {
    documentIds: documents.map(({ id }) => id),
    elements: [
      ...evidence.map(({ element }) => element),
      ...documents.flatMap((document) => [...document.chunks, ...document.own]),
    ],
    mentions: links.flatMap(({ entity, names }) =>
      names.map((name) => ({ entity, name, change: -1 as const })),
    ),
    facts: evidence.map(({ fact }) => fact),
  };
}

async function createDocuments(
  transaction: Transaction,
  corpus: string,
  projections: readonly Projection[],
): Promise<void> {
  const documents = projections.map(({ uid, document }) => ({
    node: {
      uid,
      corpus,
      id: document.id,
      title: document.title,
      hash: contentHash(document),
      model: document.extraction.model,
    },
    extraction: packExtraction(document.extraction),
  }));
  await transaction.forEach(
    documents,
    "CREATE (d:Document), (:__Extraction__ {document: row.node.uid, json: row.extraction}) SET d = row.node",
  );

  const chunks = projections.flatMap(({ uid: document, document: { text }, chunks: own }) =>
    own.map(({ uid, index, start, end }) => ({
      document,
      node: { uid, corpus, index: int(index), start: int(start), text: text.slice(start, end) },
    })),
  );
  await transaction.forEach(
    chunks,
    "MATCH (d:Document {uid: row.document}) CREATE (c:Chunk)-[:FROM_DOCUMENT]->(d) SET c = row.node",
  );
  const neighbours = projections.flatMap(({ chunks: own }) =>
    own.slice(1).map(({ uid }, index) => [own[index]!.uid, uid]),
  );
  await transaction.forEach(
    neighbours,
    "MATCH (a:Chunk {uid: row[0]}) MATCH (b:Chunk {uid: row[1]}) CREATE (a)-[:NEXT_CHUNK]->(b)",
  );
}

async function createProvenance(transaction: Transaction, projections: readonly Projection[]): Promise<void> {
  const mentions = groupBy(
    projections.flatMap((projection) => projection.mentions),
    ({ chunk, entity }) => chunk + entity.id,
  );
  const links = Array.from(mentions.values(), (own) => ({
    chunk: own[0]!.chunk,
    entity: own[0]!.entity.id,
    edge: {
      names: own.map(({ name }) => name),
      starts: own.map(({ start }) => int(start)),
      ends: own.map(({ end }) => int(end)),
      confidences: own.map(({ confidence }) => confidence),
    },
  }));
  await transaction.forEach(
    links,
    "MATCH (e:__Entity__ {id: row.entity}) MATCH (c:Chunk {uid: row.chunk}) CREATE (e)-[m:FROM_CHUNK]->(c) SET m = row.edge",
  );

  const evidence = projections
    .flatMap((projection) => projection.evidence)
    .map(({ chunk, stored }) => ({
      chunk,
      node: { ...stored, offsets: stored.offsets.map((offset) => int(offset)) },
    }));
  await transaction.forEach(
    evidence,
    "MATCH (c:Chunk {uid: row.chunk}) CREATE (e:__Evidence__)-[:QUOTES]->(c) SET e = row.node",
  );
}

/**
 * Writes documents, in place of any with the same ids, and deletes others by uid. The work grows with those
 * documents and not with the graph. The transaction must hold the corpus's lock. Returns how many it took out.
 */
export async function writeDocuments(
  transaction: Transaction,
  corpus: string,
  projections: readonly Projection[],
  deleted: readonly string[] = [],
): Promise<number> {
  const retraction = await retract(transaction, [...projections.map(({ uid }) => uid), ...deleted]);
  const added = projections.flatMap(({ mentions }) =>
    mentions.map(({ entity, name }) => ({ entity, name, change: 1 as const })),
  );
  const unmentioned = await updateEntities(transaction, corpus, [...retraction.mentions, ...added]);
  const unstated = await updateFacts(
    transaction,
    corpus,
    retraction,
    projections.flatMap(({ evidence }) => evidence),
  );
  await createDocuments(transaction, corpus, projections);
  await createProvenance(transaction, projections);
  // Last, and by element id: each index seek copies the set of nodes that its transaction has deleted.
  await transaction.forEach(
    [...retraction.elements, ...unstated, ...unmentioned],
    "MATCH (n) WHERE elementId(n) = row DETACH DELETE n",
  );
  return retraction.documentIds.length;
}
