import { randomUUID } from "node:crypto";
import type { CorpusOntology } from "../resolution/CorpusOntology.ts";
import { Decisions } from "../resolution/Decisions.ts";
import { indexTerms, type Terms } from "../resolution/terms.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { Cypher, Database, Transaction } from "./Database.ts";

export interface Corpus {
  name: string;
  threshold: number;
  /** The version of the registered model that reads it. Null for whichever model the service runs. */
  model: string | null;
  /** Changes with its threshold, its ontology and its decisions. */
  revision: string;
  /** The number of its last annotation. */
  sequence: number;
  /** JSON; see `Counts`. */
  counts: string;
  isDeleting: boolean | null;
}

/** By `documents`, `type NAME` and `relation NAME`. */
export type Counts = Record<string, number>;

/** All that the projection of a document depends on, besides that document and the counts of names. */
export interface Rules {
  corpus: string;
  threshold: number;
  ontology: CorpusOntology;
  terms: Terms;
  decisions: Decisions;
}

export interface NewCorpus {
  name: string;
  threshold: number;
  ontology: CorpusOntology;
}

export const CORPUS_FIELDS = "{.name, .threshold, .model, .revision, .sequence, .counts, .isDeleting}";
const CACHED_REVISIONS = 16;
const cache = new Map<string, Rules>();

export function missingCorpus(name: string): SpangraphError {
  return new SpangraphError(
    "CORPUS_NOT_FOUND",
    `There is no corpus ${JSON.stringify(name.slice(0, 200))}; ingest a document into it first.`,
  );
}

export async function readCorpora(cypher: Cypher, names: readonly string[]): Promise<(Corpus | null)[]> {
  const rows = await cypher.forEach<{ corpus: Corpus | null }>(
    names,
    `OPTIONAL MATCH (c:__Corpus__ {name: row}) RETURN c ${CORPUS_FIELDS} AS corpus`,
  );
  return rows.map(({ corpus }) => corpus);
}

export async function requireCorpus(cypher: Cypher, name: string): Promise<Corpus> {
  const [corpus] = await readCorpora(cypher, [name]);
  if (corpus && !corpus.isDeleting) return corpus;
  throw missingCorpus(name);
}

/** Creates the corpus unless it exists. */
export async function ensureCorpus(
  transaction: Transaction,
  { name, threshold, ontology }: NewCorpus,
): Promise<Corpus> {
  const [row] = await transaction.run<{ corpus: Corpus }>(
    `MERGE (c:__Corpus__ {name: $name})
     ON CREATE SET c.threshold = $threshold, c.ontology = $ontology, c.revision = $revision, c.sequence = 0, c.counts = '{}'
     RETURN c ${CORPUS_FIELDS} AS corpus`,
    { name, threshold, ontology: JSON.stringify(ontology), revision: randomUUID() },
  );
  if (!row!.corpus.isDeleting) return row!.corpus;
  throw new SpangraphError(
    "CORPUS_BEING_DELETED",
    `The corpus ${JSON.stringify(name)} is being deleted; try again once it is gone.`,
  );
}

export async function readRules(cypher: Cypher, { name, threshold, revision }: Corpus): Promise<Rules> {
  const cached = cache.get(revision);
  if (cached) return cached;
  const [row] = await cypher.forEach<{ ontology: string; revision: string; decisions: [number, string][] }>(
    [name],
    `MATCH (c:__Corpus__ {name: row})
     WITH c, COLLECT { MATCH (a:__Annotation__) WHERE a.decides = row RETURN [a.sequence, a.decision] ORDER BY a.sequence } AS decisions
     RETURN c.ontology AS ontology, c.revision AS revision, decisions`,
  );
  if (!row) throw missingCorpus(name);
  const ontology: CorpusOntology = JSON.parse(row.ontology);
  const decisions = new Decisions(
    name,
    row.decisions.map(([sequence, decision]) => ({ sequence, decision: JSON.parse(decision) })),
  );
  const rules = { corpus: name, threshold, ontology, terms: indexTerms(ontology), decisions };
  // A reader without the lock may have met a later revision halfway.
  if (row.revision === revision) cache.set(revision, rules);
  if (cache.size > CACHED_REVISIONS) cache.delete(cache.keys().next().value!);
  return rules;
}

export const rulesOf = async (database: Database, name: string) =>
  readRules(database, await requireCorpus(database, name));

/** Changes a corpus whose lock is held, and gives it a new revision. */
export async function reviseCorpus(
  transaction: Transaction,
  corpus: Corpus,
  changes: Partial<Corpus> & { ontology?: string } = {},
): Promise<Corpus> {
  const revised = { ...changes, revision: randomUUID() };
  await transaction.run("MATCH (c:__Corpus__ {name: $name}) SET c += $revised", {
    name: corpus.name,
    revised,
  });
  return { ...corpus, ...revised };
}

/**
 * Runs `work` as the corpus's only writer, among all processes. Neo4j reads are only read-committed, so this
 * lock is what makes it safe to read, decide and then write. Undefined if there is no such corpus.
 */
export function withCorpusLock<T>(
  database: Database,
  name: string,
  work: (transaction: Transaction, corpus: Corpus) => Promise<T>,
): Promise<T | undefined> {
  return database.write(async (transaction) => {
    const corpus = await lockCorpus(transaction, name);
    return corpus && !corpus.isDeleting ? work(transaction, corpus) : undefined;
  });
}

export async function lockCorpus(transaction: Transaction, name: string): Promise<Corpus | undefined> {
  const [row] = await transaction.run<{ corpus: Corpus }>(
    `MATCH (c:__Corpus__ {name: $name}) SET c.locked = true REMOVE c.locked RETURN c ${CORPUS_FIELDS} AS corpus`,
    { name },
  );
  return row?.corpus;
}

/** The same, for work that needs the corpus to exist. */
export async function inCorpus<T>(
  database: Database,
  name: string,
  work: (transaction: Transaction, corpus: Corpus) => Promise<T>,
): Promise<T> {
  const result = await withCorpusLock(database, name, async (transaction, corpus) => ({
    value: await work(transaction, corpus),
  }));
  if (!result) throw missingCorpus(name);
  return result.value;
}
