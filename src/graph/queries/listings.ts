import type { Metadatum } from "../../documents/DocumentInput.ts";
import type { Annotation } from "../../resolution/Annotation.ts";
import { ANNOTATION_FIELDS, type AnnotationNode } from "../annotations.ts";
import { CORPUS_FIELDS, type Corpus } from "../corpora.ts";
import type { ChangedFact } from "../factChanges.ts";
import { type DocumentError, JOB_FIELDS, type Job, type JobState } from "../jobs.ts";
import { MODEL_FIELDS, type RegisteredModel } from "../models.ts";
import type { StoredEvidence } from "../projectDocument.ts";
import { METADATA } from "../StoredDocument.ts";
import { indexed, type Listing } from "./Listing.ts";

/** What finds a document. The rest of it is looked up when it is asked for. */
export interface DocumentName {
  corpus: string;
  id: string;
  title?: string | null;
}

export interface DocumentHead extends DocumentName {
  date: string | null;
  subject: string | null;
  language: string | null;
  model: string;
  /** In UTF-16 code units. */
  length: number;
  pages: number[] | null;
  metadata: Metadatum[];
}

export interface Entity {
  id: string;
  corpus: string;
  name: string;
  type: string;
  key: string;
  scope: string | null;
  value: string | null;
  aliases: string[];
  mentionCount: number;
}

export interface Evidence extends StoredEvidence {
  corpus: string;
}

export interface EntityMention {
  document: DocumentName;
  text: string;
  start: number;
  end: number;
  confidence: number;
}

export const ENTITY_FIELDS = "{.id, .corpus, .name, .type, .key, .scope, .value, .aliases, .mentionCount}";
/** For a Document bound to `d`. */
export const DOCUMENT_HEAD = `d {.corpus, .id, .title, .date, .subject, .language, .model, .length, .pages, metadata: ${METADATA}}`;
/** For an entity bound to `n`. Neo4j keeps both counts for a hub, so neither reads its relationships. */
export const FACT_COUNT = "(COUNT { (n)--() } - COUNT { (n)-[:FROM_CHUNK]->() })";

function ranked<Item>(
  label: string,
  owner: string,
  item: string,
  filter = "true",
  parameters = {},
): Listing<Item> {
  return {
    sources: [indexed(label, { [owner]: "owner" }, filter)],
    rank: "n.rank",
    item: `RETURN ${item} AS item`,
    parameters,
  };
}

/** It has no owner; read it with any one. */
export function corpora(allowed: readonly string[] | null): Listing<Corpus> {
  const filter = "n.isDeleting IS NULL AND ($only.names IS NULL OR n.name IN $only.names)";
  return {
    sources: [indexed("__Corpus__", {}, filter, "name")],
    rank: "n.name",
    item: `RETURN n ${CORPUS_FIELDS} AS item`,
    parameters: { only: { names: allowed } },
  };
}

export const errorsOfJob = ranked<DocumentError>(
  "__JobError__",
  "job",
  "n {.position, .documentId, .code, .message}",
);

export const changesOfJob = (sign: "+" | "-") =>
  ranked<ChangedFact>(
    "__Change__",
    "job",
    "n {.id, .subject, .relation, .object}",
    "n.rank STARTS WITH $sign",
    { sign },
  );

/** The newest first, as with models and annotations. */
export const jobsOfCorpus = (state?: JobState | null) =>
  ranked<Job>("__Job__", "corpus", `n ${JOB_FIELDS}`, "($state IS NULL OR n.state = $state)", {
    state: state ?? null,
  });

export const modelsOfCorpus = ranked<RegisteredModel>("__Model__", "corpus", `n ${MODEL_FIELDS}`);

export function annotationsOf(
  owner: "corpus" | "document",
  filter: { state?: Annotation["state"] | null; author?: string | null },
): Listing<AnnotationNode> {
  const condition = "($state IS NULL OR n.state = $state) AND ($author IS NULL OR n.author = $author)";
  return ranked("__Annotation__", owner, `n ${ANNOTATION_FIELDS}`, condition, {
    state: filter.state ?? null,
    author: filter.author ?? null,
  });
}

/** The most confident first. */
export const evidenceOfFact = (corpus: string) =>
  ranked<Evidence>("__Evidence__", "fact", "n {.*, corpus: $corpus}", "true", { corpus });

/** The most mentioned first, and dates and numbers last. */
export function entitiesOfCorpus(type: string | null | undefined, filter = "true"): Listing<Entity> {
  return {
    sources: [indexed("__Entity__", { corpus: "owner", ...(type != null && { type: "$type" }) }, filter)],
    rank: "n.rank",
    item: `RETURN n ${ENTITY_FIELDS} AS item`,
    parameters: { type },
  };
}

/** Those with the most facts first. It reads every entity of the corpus. */
export function mostConnected(type: string | null | undefined): Listing<Entity> {
  const all = entitiesOfCorpus(type, "n.rank > ''");
  const rank = `(left(n.rank, 1) + toString(9999999999 - ${FACT_COUNT}) + n.id)`;
  return { ...all, sources: all.sources.map(({ match }) => ({ match, order: rank })), rank };
}

const MENTIONING = "MATCH (:__Entity__ {id: owner})-[m:FROM_CHUNK]->()-[:FROM_DOCUMENT]->(d)";

export const documentsOfEntity: Listing<DocumentHead> = {
  sources: [{ match: `${MENTIONING} WITH DISTINCT d AS n WHERE true`, order: "n.id" }],
  rank: "n.id",
  item: `WITH n AS d RETURN ${DOCUMENT_HEAD} AS item`,
  parameters: {},
};

/** By document, and then in reading order. */
export const mentionsOfEntity: Listing<EntityMention> = {
  sources: [
    {
      match: `${MENTIONING} UNWIND range(0, size(m.starts) - 1) AS i
              WITH {m: m, d: d, i: i, rank: d.uid + toString(1000000000 + m.starts[i]) + toString(m.ends[i])} AS n WHERE true`,
      order: "n.rank",
    },
  ],
  rank: "n.rank",
  item: `WITH n.m AS m, n.d AS d, n.i AS i
         RETURN {document: d {.corpus, .id, .title}, text: m.names[i], start: m.starts[i], end: m.ends[i], confidence: m.confidences[i]} AS item`,
  parameters: {},
};
