import { randomUUID } from "node:crypto";
import { int } from "neo4j-driver";
import type { Database, Transaction } from "./Database.ts";
import { contentHash, documentUid, type SourceDocument } from "./projectDocument.ts";
import { ascendingRank } from "./ranks.ts";

export type JobState = "QUEUED" | "RUNNING" | "SUCCEEDED" | "FAILED" | "CANCELLED";

/** Every document of a job ends in exactly one of these. */
export const OUTCOMES = ["ingested", "unchanged", "superseded", "failed"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Job extends Record<Outcome, number> {
  id: string;
  corpus: string;
  /** The name of the model that must read it. */
  model: string;
  state: JobState;
  total: number;
}

export interface DocumentError {
  /** From 0, among the documents of the job. */
  position: number;
  documentId: string;
  code: string;
  message: string;
}

export interface NewJob {
  corpus: string;
  model: { name: string; threshold: number };
  accepted: (SourceDocument & { position: number })[];
  refused: DocumentError[];
}

const JOB = `j {.id, .corpus, .model, .state, .total, ${OUTCOMES.map((outcome) => `.${outcome}`)}}`;

/** Counts documents towards their jobs, and ends each job that has none left. */
export async function recordOutcomes(
  transaction: Transaction,
  outcomes: readonly { job: string; outcome: Outcome; count: number }[],
): Promise<void> {
  await transaction.forEach(
    outcomes,
    `MATCH (j:__Job__ {id: row.job})
     SET ${OUTCOMES.map((name) => `j.${name} = j.${name} + CASE row.outcome WHEN '${name}' THEN toInteger(row.count) ELSE 0 END`)}
     WITH DISTINCT j WHERE ${OUTCOMES.map((name) => `j.${name}`).join(" + ")} = j.total
     SET j.state = CASE WHEN j.total > 0 AND j.failed = j.total THEN 'FAILED' ELSE 'SUCCEEDED' END`,
  );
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

/** Stores a job and a task for each of its documents, all or nothing. Creates the corpus if it is new. */
export function createJob(database: Database, { corpus, model, accepted, refused }: NewJob): Promise<Job> {
  const id = randomUUID();
  const total = accepted.length + refused.length;
  return database.write(async (transaction) => {
    // The counter's lock is held until the commit, so generations are in the order of acknowledgement. It is on
    // a node of its own so that queueing never waits for the corpus's writer.
    const [queue] = await transaction.run<{ first: number }>(
      `MERGE (q:__Queue__ {corpus: $corpus})
       ON CREATE SET q.generation = 0
       SET q.generation = q.generation + $total
       MERGE (c:__Corpus__ {name: $corpus}) ON CREATE SET c.threshold = $threshold
       CREATE (:__Job__ {id: $id, corpus: $corpus, model: $model, state: 'QUEUED', total: $total, servedAt: timestamp(),
                         ${OUTCOMES.map((outcome) => `${outcome}: 0`)}})
       RETURN q.generation - $total AS first`,
      { id, corpus, total: int(total), model: model.name, threshold: model.threshold },
    );
    const tasks = accepted.map(({ position, id: documentId, title, text }) => ({
      id: `${id}-${position}`,
      job: id,
      position: int(position),
      generation: int(queue!.first + position),
      document: documentUid(corpus, documentId),
      hash: contentHash({ title, text }),
      length: int(text.length),
      leasedUntil: int(0),
      documentId,
      title,
      text,
    }));
    await transaction.forEach(tasks, "CREATE (t:__Task__) SET t = row");
    await recordErrors(transaction, id, refused);
    await recordOutcomes(transaction, [{ job: id, outcome: "failed", count: refused.length }]);
    const [row] = await transaction.run<{ job: Job }>(`MATCH (j:__Job__ {id: $id}) RETURN ${JOB} AS job`, {
      id,
    });
    return row!.job;
  });
}

export async function readJobs(database: Database, ids: readonly string[]): Promise<(Job | null)[]> {
  const rows = await database.readEach<{ job: Job | null }>(
    ids,
    "id",
    `OPTIONAL MATCH (j:__Job__ {id: id}) RETURN ${JOB} AS job`,
  );
  return rows.map(({ job }) => job);
}
