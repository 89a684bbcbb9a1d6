// A task is a document that waits to be written. Tasks change only under their corpus's lock, and a document is
// written only in the transaction that deletes its task, by the holder of its lease. So a write that was overtaken,
// by a newer version, a deletion or another worker, finds no task and does nothing.
import { randomUUID } from "node:crypto";
import { int } from "neo4j-driver";
import { withCorpusLock } from "./corpora.ts";
import type { Database, Transaction } from "./Database.ts";
import { recordChanges } from "./factChanges.ts";
import { type DocumentError, type JobKind, type Outcome, recordErrors, recordOutcomes } from "./jobs.ts";
import { dropLease, heldTasks, type Lease, takeLease, tasksOf } from "./leases.ts";
import { documentUid, type ExtractedDocument, readStoredDocuments } from "./StoredDocument.ts";
import { fitting, settle } from "./settle.ts";
import { writeDocuments } from "./writeDocuments.ts";

/** A task whose worker was lost this often is taken alone, and then given up. */
const LOSSES = { alone: 2, fatal: 5 };

export interface Task {
  id: string;
  /** JSON: a document, or the settings of a retraining. */
  content: string;
}

export interface Claim {
  lease: Lease;
  /** As in its job. */
  model: string;
  isRegistered: boolean;
  /** Empty if they were all finished on the spot. */
  tasks: Task[];
}

export interface Appetite {
  kinds: JobKind[];
  /** The model that the worker serves. */
  model: { name: string; version: string };
  /** Jobs to pass over. */
  except?: string[];
  maxTasks: number;
  /** In UTF-16 code units. One task is taken however long it is. */
  maxLength: number;
}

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

async function supersedeEarlier(transaction: Transaction, ids: readonly string[]): Promise<Set<string>> {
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

/**
 * Leases some tasks of the job that has waited longest for its turn, so that a small job passes a huge one.
 * Documents that the graph already has are finished on the spot. Undefined means that there is no work.
 */
export async function claimTasks(
  database: Database,
  { kinds, model, except = [], maxTasks, maxLength }: Appetite,
): Promise<Claim | undefined> {
  const [next] = await database.read<{ job: string; corpus: string; model: string; isRegistered: boolean }>(
    `MATCH (j:__Job__) USING INDEX j:__Job__(state) WHERE j.state IN ['QUEUED', 'RUNNING'] AND j.kind IN $wanted.kinds
       AND NOT j.id IN $wanted.except AND (j.isRegistered OR j.model = $name)
     WITH j, j.id AS job WHERE EXISTS { ${tasksOf("job", "''")} } AND EXISTS { (c:__Corpus__ {name: j.corpus}) WHERE c.isDeleting IS NULL }
     RETURN job, j.corpus AS corpus, j.model AS model, j.isRegistered AS isRegistered ORDER BY j.servedAt LIMIT 1`,
    { name: model.name, wanted: { kinds, except } },
  );
  if (!next) return undefined;
  const { job, corpus, ...reader } = next;

  return withCorpusLock(database, corpus, async (transaction) => {
    await transaction.run(
      `MATCH (j:__Job__ {id: $job}) WHERE j.finishedAt IS NULL
       SET j.state = 'RUNNING', j.servedAt = timestamp(), j.startedAt = coalesce(j.startedAt, timestamp())`,
      { job },
    );
    const available = await transaction.run<{
      id: string;
      document: string;
      length: number;
      losses: number;
      isUnchanged: boolean;
    }>(
      `${tasksOf("$job", "''")} WITH t ORDER BY t.job, t.lease, t.generation LIMIT $limit
       RETURN t.id AS id, t.document AS document, t.length AS length, coalesce(t.losses, 0) AS losses,
              EXISTS { (:Document {uid: t.document, hash: t.hash, model: $version}) } AS isUnchanged`,
      { job, limit: int(maxTasks), version: reader.isRegistered ? reader.model : model.version },
    );
    const idsOf = (some: typeof available) => some.map(({ id }) => id);
    const unchanged = idsOf(available.filter((task) => task.isUnchanged));
    const superseded = await supersedeEarlier(transaction, unchanged);
    await finish(
      transaction,
      unchanged.filter((id) => !superseded.has(id)),
      "unchanged",
    );

    const waiting = available.filter((task) => !task.isUnchanged && !superseded.has(task.id));
    const message = `${LOSSES.fatal} workers died or hung while they held this; it may need more memory than they have.`;
    await failTasks(transaction, job, idsOf(waiting.filter(({ losses }) => losses >= LOSSES.fatal)), {
      code: "WORKER_LOST",
      message,
    });
    const sound = waiting.filter(({ losses }) => losses < LOSSES.fatal);
    const chosen = fitting(sound, sound.some(({ losses }) => losses >= LOSSES.alone) ? 0 : maxLength);
    const lease = { id: randomUUID(), corpus, job };
    if (chosen.length > 0) await takeLease(transaction, lease, idsOf(chosen));

    const tasks = await transaction.forEach<{ id: string; document: string; content: string | null }>(
      idsOf(chosen),
      "MATCH (t:__Task__ {id: row}) RETURN row AS id, t.document AS document, t.content AS content",
    );
    // A task that reads a stored document again has no copy of it.
    const stored = await readStoredDocuments(
      transaction,
      tasks.filter(({ content }) => content === null).map(({ document }) => document),
    );
    const contents = new Map(
      stored.map(({ extraction, ...document }) => [
        documentUid(corpus, document.id),
        JSON.stringify(document),
      ]),
    );
    return {
      ...reader,
      lease,
      tasks: tasks.map(({ id, document, content }) => ({ id, content: content ?? contents.get(document)! })),
    };
  });
}

/** Writes the extracted documents of a lease's tasks, by task id, in one transaction. The lease ends with its last task. */
export async function completeTasks(
  database: Database,
  lease: Lease,
  documents: ReadonlyMap<string, ExtractedDocument>,
): Promise<void> {
  const written = await withCorpusLock(database, lease.corpus, async (transaction, corpus) => {
    const held = await heldTasks(transaction, lease);
    const waiting = [...documents.keys()].filter((id) => held.has(id));
    const superseded = await supersedeEarlier(transaction, waiting);
    const current = waiting.filter((id) => !superseded.has(id));
    const result = await writeDocuments(transaction, corpus, {
      documents: current.map((id) => documents.get(id)!),
    });
    await recordChanges(transaction, lease.job, result.facts);
    await finish(transaction, current, "ingested");
    if (waiting.length === held.size) await dropLease(transaction, lease);
    return result;
  });
  if (written?.hasOutdated) await settle(database, lease.corpus);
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
  if (result?.hasOutdated) await settle(database, name);
  return (result?.found ?? 0) > 0;
}
