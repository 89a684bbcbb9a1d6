import { randomUUID } from "node:crypto";
import { int } from "neo4j-driver";
import { withCorpusLock } from "./corpora.ts";
import type { Database } from "./Database.ts";
import { endJobs, type JobKind } from "./jobs.ts";
import { type Lease, takeLease, tasksOf } from "./leases.ts";
import { documentUid, readStoredDocuments } from "./StoredDocument.ts";
import { fitting } from "./settle.ts";
import { failTasks, finish, supersedeEarlier } from "./tasks.ts";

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

  const claim = await withCorpusLock(database, corpus, async (transaction) => {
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
  if (claim?.tasks.length === 0) await endJobs(database, corpus);
  return claim;
}
