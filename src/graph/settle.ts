import { withCorpusLock } from "./corpora.ts";
import type { Database } from "./Database.ts";
import { endJobs, HAS_NO_TASKS } from "./jobs.ts";
import { writeDocuments } from "./writeDocuments.ts";

/** One transaction, in documents and in UTF-16 code units. */
const BATCH = { documents: 200, length: 300_000 };

/** The first of some items that fit in `room`, and at least one. */
export function fitting<T extends { length: number }>(items: readonly T[], room: number): T[] {
  let total = 0;
  return items.filter(({ length }, index) => {
    total += length;
    return index === 0 || total <= room;
  });
}

/** Projects some of a corpus's outdated documents again. Returns whether more remain. */
export async function settleSome(database: Database, name: string): Promise<boolean> {
  const remain = await withCorpusLock(database, name, async (transaction, corpus) => {
    const outdated = await transaction.run<{ uid: string; length: number }>(
      `MATCH (d:Document {outdated: $name}) RETURN d.uid AS uid, d.length AS length LIMIT ${BATCH.documents}`,
      { name },
    );
    const refreshed = fitting(outdated, BATCH.length).map(({ uid }) => uid);
    const hasOutdated =
      refreshed.length > 0 && (await writeDocuments(transaction, corpus, { refreshed })).hasOutdated;
    const isLast = !hasOutdated && refreshed.length === outdated.length && outdated.length < BATCH.documents;
    return !isLast;
  });
  return remain === false ? endJobs(database, name) : (remain ?? false);
}

export async function settle(database: Database, corpus: string): Promise<void> {
  while (await settleSome(database, corpus));
}

/** After tasks have ended: ends the jobs that have no more, once the graph has caught up with them. */
export async function settleJobs(database: Database, corpus: string): Promise<void> {
  if (await endJobs(database, corpus)) await settle(database, corpus);
}

/** Corpora with work left over: outdated documents, a job that waits on them, or a deletion under way. */
export function findUnsettled(database: Database): Promise<{ name: string; isDeleting: boolean }[]> {
  return database.read(
    `MATCH (d:Document) WHERE d.outdated > '' WITH d LIMIT 1 RETURN d.outdated AS name, false AS isDeleting
     UNION MATCH (j:__Job__) WHERE j.state IN ['QUEUED', 'RUNNING'] AND ${HAS_NO_TASKS} RETURN j.corpus AS name, false AS isDeleting
     UNION MATCH (c:__Corpus__ {isDeleting: true}) RETURN c.name AS name, true AS isDeleting`,
  );
}
