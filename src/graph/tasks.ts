import { withCorpusLock } from "./corpora.ts";
import type { Database, Transaction } from "./Database.ts";
import { recordChanges } from "./factChanges.ts";
import {
  countDone,
  type DocumentError,
  endJobs,
  type Outcome,
  readJobs,
  recordErrors,
  recordOutcomes,
} from "./jobs.ts";
import { dropLease, heldTasks, type Lease } from "./leases.ts";
import { documentUid, type ExtractedDocument } from "./StoredDocument.ts";
import { settle, settleJobs } from "./settle.ts";
import { writeDocuments } from "./writeDocuments.ts";

/** Tasks that failed or were cancelled are parked, with their text, so that they can be tried again. */
export async function finish(
  transaction: Transaction,
  ids: readonly string[],
  outcome: Outcome,
): Promise<void> {
  const ending =
    outcome === "failed" || outcome === "cancelled"
      ? "REMOVE t:__Task__ SET t:__Parked__, t.outcome = $outcome"
      : "DELETE t";
  const counts = await transaction.forEach<{ job: string; count: number; length: number }>(
    ids,
    `MATCH (t:__Task__ {id: row}) WITH t, t.job AS job, t.length AS length ${ending} RETURN job, count(*) AS count, sum(length) AS length`,
    { outcome },
  );
  await recordOutcomes(
    transaction,
    counts.map((count) => ({ ...count, outcome })),
  );
}

/** Ends the tasks for these documents that were acknowledged before the given generation. */
async function supersede(
  transaction: Transaction,
  latest: readonly { document: string; generation: number }[],
): Promise<Set<string>> {
  const rows = await transaction.forEach<{ id: string }>(
    latest,
    "MATCH (t:__Task__ {document: row.document}) WHERE t.generation < row.generation RETURN t.id AS id",
  );
  const earlier = new Set(rows.map(({ id }) => id));
  await transaction.forEach(
    latest,
    "MATCH (t:__Parked__ {document: row.document}) WHERE t.generation < row.generation DELETE t",
  );
  await finish(transaction, [...earlier], "superseded");
  return earlier;
}

export async function supersedeEarlier(
  transaction: Transaction,
  ids: readonly string[],
): Promise<Set<string>> {
  return supersede(
    transaction,
    await transaction.forEach(
      ids,
      "MATCH (t:__Task__ {id: row}) RETURN t.document AS document, t.generation AS generation",
    ),
  );
}

export async function failTasks(
  transaction: Transaction,
  job: string,
  ids: readonly string[],
  error: Pick<DocumentError, "code" | "message">,
): Promise<void> {
  const tasks = await transaction.forEach<{ position: number; documentId: string }>(
    ids,
    "MATCH (t:__Task__ {id: row}) RETURN t.position AS position, t.documentId AS documentId",
  );
  await recordErrors(
    transaction,
    job,
    tasks.map((task) => ({ ...task, ...error })),
  );
  await finish(transaction, ids, "failed");
}

/** Writes the extracted documents of a lease's tasks, by task id, in one transaction. The lease ends with its last task. */
export async function completeTasks(
  database: Database,
  lease: Lease,
  documents: ReadonlyMap<string, ExtractedDocument>,
): Promise<void> {
  const isUnsettled = await withCorpusLock(database, lease.corpus, async (transaction, corpus) => {
    const held = await heldTasks(transaction, lease);
    const waiting = [...documents.keys()].filter((id) => held.has(id));
    const superseded = await supersedeEarlier(transaction, waiting);
    const current = waiting.filter((id) => !superseded.has(id));
    const [job] = await readJobs(transaction, [lease.job]);
    const isLast = !job || countDone(job) + current.length >= job.total;
    const { facts, hasOutdated } = await writeDocuments(transaction, corpus, {
      documents: current.map((id) => documents.get(id)!),
      ongoingJob: isLast ? undefined : lease.job,
    });
    await recordChanges(transaction, lease.job, facts);
    await finish(transaction, current, "ingested");
    if (waiting.length === held.size) await dropLease(transaction, lease);
    return hasOutdated;
  });
  await (isUnsettled ? settle : settleJobs)(database, lease.corpus);
}

/** Ends a task with an error. Any earlier version of its document stays. */
export async function failTask(
  database: Database,
  lease: Lease,
  id: string,
  error: Pick<DocumentError, "code" | "message">,
): Promise<void> {
  await withCorpusLock(database, lease.corpus, async (transaction) => {
    if ((await heldTasks(transaction, lease)).has(id)) await failTasks(transaction, lease.job, [id], error);
  });
  await endJobs(database, lease.corpus);
}

/** Deletes documents and any versions of them that are still waiting. Returns whether there was either. */
export async function deleteDocuments(
  database: Database,
  name: string,
  ids: readonly string[],
): Promise<boolean> {
  const deleted = ids.map((id) => documentUid(name, id));
  const result = await withCorpusLock(database, name, async (transaction, corpus) => {
    const waiting = await supersede(
      transaction,
      deleted.map((document) => ({ document, generation: Number.MAX_SAFE_INTEGER })),
    );
    const { removed, hasOutdated } = await writeDocuments(transaction, corpus, { deleted });
    return { found: removed + waiting.size, hasOutdated };
  });
  await (result?.hasOutdated ? settle : settleJobs)(database, name);
  return (result?.found ?? 0) > 0;
}
