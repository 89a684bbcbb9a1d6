import { int } from "neo4j-driver";
import { groupBy } from "../groupBy.ts";
import type { Transaction } from "./Database.ts";
import { contentHash, type ProjectedEntity, type Projection } from "./projectDocument.ts";
import { packExtraction } from "./storedExtraction.ts";
import { type MentionChange, updateEntities } from "./updateEntities.ts";
import { updateFacts } from "./updateFacts.ts";

interface Retraction {
  documents: number;
  mentions: MentionChange[];
  /** The fact of each piece of evidence. */
  facts: string[];
}

/** Deletes documents with their chunks, mentions and evidence, and reports what entities and facts have lost. */
async function retract(transaction: Transaction, uids: readonly string[]): Promise<Retraction> {
  const documents = await transaction.forEach<{ uid: string; chunks: string[] }>(
    uids,
    "MATCH (d:Document {uid: row}) RETURN row AS uid, [(c)-[:FROM_DOCUMENT]->(d) | c.uid] AS chunks",
  );
  const chunks = documents.flatMap((document) => document.chunks);
  const links = await transaction.forEach<{ entity: ProjectedEntity; names: string[] }>(
    chunks,
    "MATCH (:Chunk {uid: row})<-[m:FROM_CHUNK]-(e) RETURN e {.id, .key, .type} AS entity, m.names AS names",
  );
  const evidence = await transaction.forEach<{ fact: string }>(
    chunks,
    "MATCH (:Chunk {uid: row})<-[:QUOTES]-(e) WITH e, e.fact AS fact DETACH DELETE e RETURN fact",
  );
  await transaction.forEach(chunks, "MATCH (c:Chunk {uid: row}) DETACH DELETE c");
  await transaction.forEach(
    documents.map(({ uid }) => uid),
    "MATCH (d:Document {uid: row}) MATCH (x:__Extraction__ {document: row}) DETACH DELETE d, x",
  );
  return {
    documents: documents.length,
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
  await updateFacts(
    transaction,
    corpus,
    retraction.facts,
    projections.flatMap(({ evidence }) => evidence),
  );
  await transaction.forEach(unmentioned, "MATCH (e:__Entity__ {id: row}) DETACH DELETE e");
  await createDocuments(transaction, corpus, projections);
  await createProvenance(transaction, projections);
  return retraction.documents;
}
