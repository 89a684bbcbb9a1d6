// A task is a document that waits to be written. Tasks change only under their corpus's lock, and a document is
// written only in the transaction that deletes its task. So a write that was overtaken, by a newer version, a
// deletion or another worker, finds no task and does nothing. Leases only keep workers from repeating each other.
import { int } from "neo4j-driver";
import type { Ontology } from "../networks/Ontology.ts";
import type { Database, Transaction } from "./Database.ts";
import { type DocumentError, type Outcome, recordErrors, recordOutcomes } from "./jobs.ts";
import {
  documentUid,
  type ExtractedDocument,
  projectDocument,
  type SourceDocument,
} from "./projectDocument.ts";
import { withCorpusLock } from "./withCorpusLock.ts";
import { writeDocuments } from "./writeDocuments.ts";

export const LEASE_MS = 15_000;

export interface Task {
  id: string;
  job: string;
  corpus: string;
  position: number;
  document: SourceDocument;
}

export interface Claim {
  model: { name: string; version: string };
  maxTasks: number;
  /** In UTF-16 code units. One task is taken however long it is. */
  maxLength: number;
}

const AVAILABLE_TASK = `
  MATCH (t:__Task__) USING INDEX t:__Task__(job, leasedUntil, generation)
  WHERE t.job = job AND t.leasedUntil < timestamp() AND t.generation >= 0`;

async function finish(transaction: Transaction, ids: readonly string[], outcome: Outcome): Promise<void> {
  const counts = await transaction.forEach<{ job: string; count: number }>(
    ids,
    "MATCH (t:__Task__ {id: row}) WITH t, t.job AS job DELETE t RETURN job, count(*) AS count",
  );
  await recordOutcomes(
    transaction,
    counts.map((count) => ({ ...count, outcome })),
  );
}

/** Ends the tasks for the same documents that were acknowledged before these. */
async function supersedeEarlier(transaction: Transaction, ids: readonly string[]): Promise<Set<string>> {
  const rows = await transaction.forEach<{ id: string }>(
    ids,
    `MATCH (t:__Task__ {id: row}) WITH t.document AS document, max(t.generation) AS generation
     MATCH (earlier:__Task__ {document: document}) WHERE earlier.generation < generation RETURN earlier.id AS id`,
  );
  const earlier = new Set(rows.map(({ id }) => id));
  await finish(transaction, [...earlier], "superseded");
  return earlier;
}

/**
 * Leases some tasks of the job that has waited longest for its turn, so that a small job passes a huge one.
 * Documents that the graph already has are finished on the spot. Undefined means that there is no work.
 */
export async function claimTasks(
  database: Database,
  { model, maxTasks, maxLength }: Claim,
): Promise<Task[] | undefined> {
  const [next] = await database.read<{ job: string; corpus: string }>(
    `MATCH (j:__Job__) WHERE j.state IN ['QUEUED', 'RUNNING'] AND j.model = $model
     WITH j.id AS job, j.corpus AS corpus, j.servedAt AS servedAt WHERE EXISTS { ${AVAILABLE_TASK} }
     RETURN job, corpus ORDER BY servedAt LIMIT 1`,
    { model: model.name },
  );
  if (!next) return undefined;

  return withCorpusLock(database, next.corpus, async (transaction) => {
    await transaction.run(
      "MATCH (j:__Job__ {id: $job}) WHERE j.state IN ['QUEUED', 'RUNNING'] SET j.state = 'RUNNING', j.servedAt = timestamp()",
      next,
    );
    const available = await transaction.run<{ id: string; length: number; isUnchanged: boolean }>(
      `WITH $job AS job ${AVAILABLE_TASK}
       WITH t ORDER BY t.job, t.leasedUntil, t.generation LIMIT $limit
       RETURN t.id AS id, t.length AS length,
              EXISTS { (:Document {uid: t.document, hash: t.hash, model: $version}) } AS isUnchanged`,
      { job: next.job, limit: int(maxTasks), version: model.version },
    );
    const unchanged = available.filter((task) => task.isUnchanged).map(({ id }) => id);
    await supersedeEarlier(transaction, unchanged);
    await finish(transaction, unchanged, "unchanged");

    const chosen: string[] = [];
    let room = maxLength;
    for (const { id, length } of available.filter((task) => !task.isUnchanged)) {
      room -= length;
      if (room < 0 && chosen.length > 0) break;
      chosen.push(id);
    }
    return transaction.forEach<Task>(
      chosen,
      `MATCH (t:__Task__ {id: row}) SET t.leasedUntil = timestamp() + $lease
       RETURN row AS id, t.job AS job, $corpus AS corpus, t.position AS position,
              {id: t.documentId, title: t.title, text: t.text} AS document`,
      { corpus: next.corpus, lease: int(LEASE_MS) },
    );
  });
}

/** Renews the leases of a corpus's tasks, or with `held` false hands the tasks back. */
export async function setLeases(
  database: Database,
  corpus: string,
  ids: readonly string[],
  held: boolean,
): Promise<void> {
  await withCorpusLock(database, corpus, (transaction) =>
    transaction.forEach(
      ids,
      "MATCH (t:__Task__ {id: row}) SET t.leasedUntil = CASE WHEN $held THEN timestamp() + $lease ELSE 0 END",
      { held, lease: int(LEASE_MS) },
    ),
  );
}

async function stillWaiting(transaction: Transaction, ids: readonly string[]): Promise<string[]> {
  const rows = await transaction.forEach<{ id: string }>(ids, "MATCH (:__Task__ {id: row}) RETURN row AS id");
  return rows.map(({ id }) => id);
}

/** Writes the extracted documents of a corpus's tasks, by task id, in one transaction. */
export function completeTasks(
  database: Database,
  corpus: string,
  documents: ReadonlyMap<string, ExtractedDocument>,
  ontology: Ontology,
): Promise<void> {
  return withCorpusLock(database, corpus, async (transaction, threshold) => {
    const waiting = await stillWaiting(transaction, [...documents.keys()]);
    const superseded = await supersedeEarlier(transaction, waiting);
    const current = waiting.filter((id) => !superseded.has(id));
    const projections = current.map((id) =>
      projectDocument(corpus, documents.get(id)!, ontology, threshold!),
    );
    await writeDocuments(transaction, corpus, projections);
    await finish(transaction, current, "ingested");
  });
}

/** Ends a task with an error. Any earlier version of its document stays. */
export function failTask(
  database: Database,
  task: Task,
  error: Pick<DocumentError, "code" | "message">,
): Promise<void> {
  return withCorpusLock(database, task.corpus, async (transaction) => {
    if ((await stillWaiting(transaction, [task.id])).length === 0) return;
    await recordErrors(transaction, task.job, [
      { ...error, position: task.position, documentId: task.document.id },
    ]);
    await finish(transaction, [task.id], "failed");
  });
}

/** Deletes a document and any versions of it that are still waiting. Returns whether there was either. */
export function deleteDocument(database: Database, corpus: string, id: string): Promise<boolean> {
  const uid = documentUid(corpus, id);
  return withCorpusLock(database, corpus, async (transaction, threshold) => {
    if (threshold === undefined) return false;
    const waiting = await transaction.run<{ id: string }>(
      "MATCH (t:__Task__ {document: $uid}) RETURN t.id AS id",
      { uid },
    );
    await finish(
      transaction,
      waiting.map((task) => task.id),
      "superseded",
    );
    return (await writeDocuments(transaction, corpus, [], [uid])) + waiting.length > 0;
  });
}
