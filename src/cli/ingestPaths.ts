import type { DocumentInput } from "../documents/DocumentInput.ts";
import { KNOWN_EXTENSIONS } from "../documents/files/kinds.ts";
import { type ReadOptions, readDocuments } from "../documents/readDocuments.ts";
import { OUTCOMES } from "../graph/jobs.ts";
import { documentsOfCorpus } from "../graph/queries/documentFilter.ts";
import { eachPage } from "../graph/queries/Listing.ts";
import { deleteDocuments } from "../graph/tasks.ts";
import { admitDocuments, MAX_DOCUMENTS_PER_JOB } from "../jobs/admitDocuments.ts";
import type { Service } from "../jobs/startService.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { followJobs, sum } from "./followJobs.ts";
import { say } from "./terminal.ts";

/** In UTF-16 code units. Files are queued a job at a time, so memory does not grow with the folder. */
const JOB_LENGTH = 4_000_000;
const DELETES_AT_ONCE = 20;

export interface IngestOptions extends ReadOptions {
  corpus: string;
  /** Delete the corpus's documents that these paths do not hold. */
  prune?: boolean;
}

async function queueFiles(service: Service, paths: string[], options: IngestOptions, signal: AbortSignal) {
  const jobs: string[] = [];
  /** Where each id was read. */
  const places = new Map<string, string>();
  let unreadable = 0;
  let batch: DocumentInput[] = [];
  let length = 0;
  async function flush(): Promise<void> {
    if (batch.length > 0) jobs.push((await service.ingest(options.corpus, batch)).id);
    if (options.prune)
      for (const { id } of admitDocuments(batch).accepted) places.set(id, places.get(id) ?? "");
    [batch, length] = [[], 0];
  }

  for await (const reading of readDocuments(paths, {
    ...options,
    onSkip: (path) => say(`Skipped ${path}`),
  })) {
    signal.throwIfAborted();
    const id = "document" in reading ? reading.document.id : undefined;
    const earlier = (id != null && places.get(id)) || reading.place;
    if ("error" in reading || earlier !== reading.place) {
      const { code, message } =
        "error" in reading
          ? reading.error
          : {
              code: "ID_REPEATED",
              message: `${reading.place} has the id ${JSON.stringify(id)}, as ${earlier} does; give each its own.`,
            };
      say(`${code}: ${message}`);
      unreadable++;
      continue;
    }
    if (id != null) places.set(id, reading.place);
    batch.push(reading.document);
    length += reading.document.text?.length ?? 0;
    if (length >= JOB_LENGTH || batch.length === MAX_DOCUMENTS_PER_JOB) await flush();
  }
  await flush();
  return { jobs, unreadable, places };
}

async function prune(
  { database }: Service,
  corpus: string,
  kept: ReadonlyMap<string, unknown>,
): Promise<number> {
  let deleted = 0;
  for await (const page of eachPage(database, documentsOfCorpus(), corpus)) {
    const gone = page.map(({ id }) => id).filter((id) => !kept.has(id));
    deleted += gone.length;
    while (gone.length > 0) await deleteDocuments(database, corpus, gone.splice(0, DELETES_AT_ONCE));
  }
  return deleted;
}

/** Ingests files and folders, with a progress bar. Returns how many documents failed. */
export async function ingestPaths(
  service: Service,
  paths: string[],
  options: IngestOptions,
  signal: AbortSignal,
): Promise<number> {
  const { jobs: ids, unreadable, places } = await queueFiles(service, paths, options, signal);
  if (ids.length === 0 && unreadable === 0)
    throw new SpangraphError(
      "NO_DOCUMENTS",
      `There is no file in ${paths.join(", ")} that ends in ${KNOWN_EXTENSIONS}.`,
    );
  const jobs = await followJobs(service.database, ids, signal);
  const failed = sum(jobs, (job) => job.failed) + unreadable;
  if (options.prune && failed > 0) say("Nothing was pruned, since some documents failed.");
  const deleted = options.prune && failed === 0 ? await prune(service, options.corpus, places) : 0;
  const counts = {
    ...Object.fromEntries(OUTCOMES.map((outcome) => [outcome, sum(jobs, (job) => job[outcome])])),
    failed,
    deleted,
  };
  const summary = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([outcome, count]) => `${count} ${outcome}`);
  console.log(`Corpus ${JSON.stringify(options.corpus)}: ${summary.join(", ")}`);
  return failed;
}
