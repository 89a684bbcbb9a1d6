import { SpangraphError } from "../SpangraphError.ts";
import { inCorpus } from "./corpora.ts";
import type { Database, Transaction } from "./Database.ts";
import { endJob, isFinished, type Job, readJobs, storeJob } from "./jobs.ts";
import { finish } from "./tasks.ts";

const readJob = async (transaction: Transaction, id: string) => (await readJobs(transaction, [id]))[0]!;

async function cancelTasks(transaction: Transaction, job: string): Promise<void> {
  const tasks = await transaction.run<{ id: string }>(
    "MATCH (t:__Task__) USING INDEX t:__Task__(job, lease, generation) WHERE t.job = $job AND t.lease >= '' AND t.generation >= 0 RETURN t.id AS id",
    { job },
  );
  await finish(
    transaction,
    tasks.map(({ id }) => id),
    "cancelled",
  );
  await endJob(transaction, job);
}

/** What is already written stays, and nothing more of the job is written once this returns. */
export function cancelJob(database: Database, { id, corpus }: Job): Promise<Job> {
  return inCorpus(database, corpus, async (transaction) => {
    await cancelTasks(transaction, id);
    return readJob(transaction, id);
  });
}

/** Queues a job's cancelled and failed tasks again, unless their documents have since been replaced or deleted. */
export function retryJob(database: Database, { id, corpus }: Job): Promise<Job> {
  return inCorpus(database, corpus, async (transaction) => {
    const [revived] = await transaction.run<{
      count: number;
      failed: number;
      length: number;
      positions: number[];
    }>(
      `MATCH (t:__Parked__ {job: $id}) REMOVE t:__Parked__, t.losses SET t:__Task__, t.lease = ''
       RETURN count(t) AS count, sum(toInteger(t.outcome = 'failed')) AS failed, sum(t.length) AS length, collect(t.position) AS positions`,
      { id },
    );
    if (revived!.count === 0) {
      throw new SpangraphError(
        "NOTHING_TO_RETRY",
        "The job has no cancelled or failed work that could succeed now; correct any refused documents and send them again.",
      );
    }
    await transaction.run(
      "MATCH (e:__JobError__) WHERE e.job = $id AND e.rank > '' AND e.position IN $revived.positions DELETE e",
      { id, revived },
    );
    // Cancelled tasks that are gone were superseded while they were parked.
    await transaction.run(
      `MATCH (j:__Job__ {id: $id})
       SET j.superseded = j.superseded + j.cancelled - toInteger($revived.count - $revived.failed), j.cancelled = 0,
           j.failed = j.failed - toInteger($revived.failed), j.lengthDone = j.lengthDone - $revived.length,
           j.state = 'QUEUED', j.finishedAt = null`,
      { id, revived },
    );
    return readJob(transaction, id);
  });
}

/** Reads every document of a corpus again with its present model. An earlier re-extraction is cancelled. */
export function createReextractJob(database: Database, name: string, servedModel: string): Promise<Job> {
  return inCorpus(database, name, async (transaction, { model }) => {
    const earlier = await transaction.run<Job>(
      "MATCH (j:__Job__) USING INDEX j:__Job__(corpus, rank) WHERE j.corpus = $name AND j.rank > '' AND j.kind = 'REEXTRACT' RETURN j.id AS id, j.state AS state",
      { name },
    );
    for (const job of earlier) {
      if (!isFinished(job)) await cancelTasks(transaction, job.id);
      await transaction.run("MATCH (t:__Parked__ {job: $id}) DELETE t", { id: job.id });
    }
    // Generation 0 gives way to any version that a user has sent.
    async function addTasks(job: string) {
      const [totals] = await transaction.run<{ count: number; length: number }>(
        `MATCH (d:Document) USING INDEX d:Document(corpus, id) WHERE d.corpus = $name AND d.id > ''
         WITH collect(d) AS documents UNWIND range(0, size(documents) - 1) AS position WITH position, documents[position] AS d
         CREATE (:__Task__ {id: $job + '-' + position, job: $job, position: position, generation: 0, lease: '',
                            document: d.uid, documentId: d.id, hash: d.hash, length: d.length})
         RETURN count(*) AS count, sum(d.length) AS length`,
        { name, job },
      );
      return totals!;
    }
    return storeJob(
      transaction,
      { kind: "REEXTRACT", corpus: name, activeModel: model, servedModel },
      addTasks,
    );
  });
}

/** A job of one task, which holds its settings. */
export function createRetrainJob(
  database: Database,
  name: string,
  servedModel: string,
  settings: object,
): Promise<Job> {
  return inCorpus(database, name, (transaction, { model }) =>
    storeJob(transaction, { kind: "RETRAIN", corpus: name, activeModel: model, servedModel }, async (job) => {
      await transaction.run(
        "CREATE (:__Task__ {id: $job, job: $job, position: 0, generation: 0, lease: '', document: $job, documentId: '', length: 1, content: $content})",
        { job, content: JSON.stringify(settings) },
      );
      return { count: 1, length: 1 };
    }),
  );
}
