import { randomUUID } from "node:crypto";
import { int } from "neo4j-driver";
import { ensureCorpus, type NewCorpus, withCorpusLock } from "./corpora.ts";
import type { Cypher, Database, Transaction } from "./Database.ts";
import { outdateAwaiting } from "./outdated.ts";
import { ascendingRank } from "./ranks.ts";
import { contentHash, documentUid, type SourceDocument } from "./StoredDocument.ts";

export type JobState = "QUEUED" | "RUNNING" | "SUCCEEDED" | "FAILED" | "CANCELLED";
export type JobKind = "INGEST" | "REEXTRACT" | "RETRAIN";

/** Every task of a job ends in exactly one of these. */
export const OUTCOMES = ["ingested", "unchanged", "superseded", "failed", "cancelled"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Job extends Record<Outcome, number> {
  id: string;
  kind: JobKind;
  corpus: string;
  /** The name of the served model, or the version of the registered one, that must read it. */
  model: string;
  state: JobState;
  total: number;
  /** Of all its texts, and of those that are done, in UTF-16 code units. */
  length: number;
  lengthDone: number;
  /** In milliseconds since 1970, by the database's clock. */
  createdAt: number;
  startedAt: number | null;
  finishedAt: number | null;
  now: number;
  /** JSON, for a retraining; see `TrainingStatus`. */
  training: string | null;
}

export interface DocumentError {
  /** From 0, among the documents of the job. */
  position: number;
  documentId: string;
  code: string;
  message: string;
}

export interface Admitted {
  accepted: (SourceDocument & { position: number })[];
  refused: DocumentError[];
}

export const JOB_FIELDS = `{.id, .kind, .corpus, .model, .state, .total, .length, .lengthDone, .createdAt, .startedAt, .finishedAt, .training, now: timestamp(), ${OUTCOMES.map((outcome) => `.${outcome}`)}}`;

export const isFinished = ({ state }: Pick<Job, "state">) => state !== "QUEUED" && state !== "RUNNING";
export const countDone = (job: Job) => OUTCOMES.reduce((total, outcome) => total + job[outcome], 0);

/** For a job bound to `j`. */
export const HAS_NO_TASKS = `${OUTCOMES.map((name) => `j.${name}`).join(" + ")} = j.total`;

/** Counts tasks towards their jobs. */
export async function recordOutcomes(
  transaction: Transaction,
  outcomes: readonly { job: string; outcome: Outcome; count: number; length: number }[],
): Promise<void> {
  await transaction.forEach(
    outcomes,
    `MATCH (j:__Job__ {id: row.job})
     SET j.lengthDone = j.lengthDone + row.length,
         ${OUTCOMES.map((name) => `j.${name} = j.${name} + CASE row.outcome WHEN '${name}' THEN toInteger(row.count) ELSE 0 END`)}`,
  );
}

/**
 * Ends a job if it has no tasks left, and the graph shows all that they did. For a transaction that changes nothing
 * which the job's end would vouch for. Returns whether documents awaited it, and are now outdated.
 */
export async function endJob(transaction: Transaction, id: string): Promise<boolean> {
  const done = await transaction.run(
    `MATCH (j:__Job__ {id: $id}) WHERE j.finishedAt IS NULL AND ${HAS_NO_TASKS} RETURN 1`,
    { id },
  );
  if (done.length === 0) return false;
  const hasOutdated = await outdateAwaiting(transaction, id);
  await transaction.run(
    `MATCH (j:__Job__ {id: $id}) WHERE j.ingested = 0 OR j.cancelled > 0 OR NOT EXISTS { (:Document {outdated: j.corpus}) }
     SET j.finishedAt = timestamp(),
         j.state = CASE WHEN j.cancelled > 0 THEN 'CANCELLED' WHEN j.total > 0 AND j.failed = j.total THEN 'FAILED' ELSE 'SUCCEEDED' END`,
    { id },
  );
  return hasOutdated;
}

/**
 * Ends a corpus's jobs that are done, in a transaction of its own. Neo4j shows a commit's nodes before its index
 * entries, so a job that ended with its last write could be seen to end before that write could be found.
 */
export async function endJobs(database: Database, corpus: string): Promise<boolean> {
  const done = await database.read<{ id: string }>(
    `MATCH (j:__Job__) USING INDEX j:__Job__(state) WHERE j.state IN ['QUEUED', 'RUNNING'] AND j.corpus = $corpus AND ${HAS_NO_TASKS} RETURN j.id AS id`,
    { corpus },
  );
  let hasOutdated = false;
  for (const { id } of done) {
    if (await withCorpusLock(database, corpus, (transaction) => endJob(transaction, id))) hasOutdated = true;
  }
  return hasOutdated;
}

export async function recordErrors(
  transaction: Transaction,
  job: string,
  errors: readonly DocumentError[],
): Promise<void> {
  const rows = errors.map((error) => ({
    ...error,
    job,
    position: int(error.position),
    rank: ascendingRank(error.position),
  }));
  await transaction.forEach(rows, "CREATE (e:__JobError__) SET e = row");
}

export async function readJobs(cypher: Cypher, ids: readonly string[]): Promise<(Job | null)[]> {
  const rows = await cypher.forEach<{ job: Job | null }>(
    ids,
    `OPTIONAL MATCH (j:__Job__ {id: row}) RETURN j ${JOB_FIELDS} AS job`,
  );
  return rows.map(({ job }) => job);
}

export interface JobHead {
  kind: JobKind;
  corpus: string;
  /** The corpus's registered model, which any worker can fetch. Without one, the served model reads the job. */
  activeModel: string | null;
  servedModel: string;
}

/** Stores a job whose tasks `addTasks` creates, and counts `refused` as failed. */
export async function storeJob(
  transaction: Transaction,
  { kind, corpus, activeModel, servedModel }: JobHead,
  addTasks: (id: string) => Promise<{ count: number; length: number }>,
  refused: readonly DocumentError[] = [],
): Promise<Job> {
  const id = randomUUID();
  const head = { kind, corpus, model: activeModel ?? servedModel, isRegistered: activeModel !== null };
  const { count, length } = await addTasks(id);
  await transaction.run(
    `CREATE (j:__Job__ {id: $id, state: 'QUEUED', total: toInteger($total), length: $length, lengthDone: 0, ${OUTCOMES.map((outcome) => `${outcome}: 0`)}})
     SET j += $head, j.createdAt = timestamp(), j.servedAt = timestamp(), j.rank = toString(9999999999999 - timestamp()) + $id`,
    { id, head, length, total: count + refused.length },
  );
  await recordErrors(transaction, id, refused);
  await recordOutcomes(transaction, [{ job: id, outcome: "failed", count: refused.length, length: 0 }]);
  await endJob(transaction, id);
  return (await readJobs(transaction, [id]))[0]!;
}

/** Stores a job and a task for each of its documents, all or nothing. Creates the corpus if it is new. */
export function createIngestJob(
  database: Database,
  corpus: NewCorpus,
  servedModel: string,
  { accepted, refused }: Admitted,
): Promise<Job> {
  const { name } = corpus;
  return database.write(async (transaction) => {
    // The counter's lock is held until the commit, so generations are in the order of acknowledgement. It is on
    // a node of its own so that queueing never waits for the corpus's writer.
    const [queue] = await transaction.run<{ first: number }>(
      `MERGE (q:__Queue__ {corpus: $name}) ON CREATE SET q.generation = 1
       SET q.generation = q.generation + $total RETURN q.generation - $total AS first`,
      { name, total: int(accepted.length + refused.length) },
    );
    const { model } = await ensureCorpus(transaction, corpus);
    async function addTasks(job: string) {
      const tasks = accepted.map(({ position, ...document }) => ({
        id: `${job}-${position}`,
        job,
        position: int(position),
        generation: int(queue!.first + position),
        document: documentUid(name, document.id),
        documentId: document.id,
        hash: contentHash(document),
        length: int(document.text.length),
        lease: "",
        content: JSON.stringify(document),
      }));
      await transaction.forEach(tasks, "CREATE (t:__Task__) SET t = row");
      return { count: tasks.length, length: accepted.reduce((total, { text }) => total + text.length, 0) };
    }
    return storeJob(
      transaction,
      { kind: "INGEST", corpus: name, activeModel: model, servedModel },
      addTasks,
      refused,
    );
  });
}

export async function countTasks(database: Database): Promise<number> {
  return (await database.read<{ count: number }>("MATCH (t:__Task__) RETURN count(t) AS count"))[0]!.count;
}

/** In all corpora. Neo4j keeps these counts, so nothing is read. */
export async function countGraph(database: Database): Promise<Record<string, number>> {
  const labels = {
    queued: "__Task__",
    documents: "Document",
    entities: "__Entity__",
    facts: "__Fact__",
    annotations: "__Annotation__",
  };
  const counts = Object.entries(labels).map(([name, label]) => `COUNT { (:${label}) } AS ${name}`);
  return (await database.read<Record<string, number>>(`RETURN ${counts}`))[0]!;
}
