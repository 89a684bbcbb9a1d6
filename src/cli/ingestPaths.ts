import { setTimeout as sleep } from "node:timers/promises";
import { type DocumentInput, readDocuments } from "../documents/readDocuments.ts";
import { type Job, OUTCOMES, readJobs } from "../graph/jobs.ts";
import { readPages } from "../graph/Listing.ts";
import { errorsOfJob } from "../graph/listings.ts";
import { MAX_DOCUMENTS_PER_JOB } from "../jobs/admitDocuments.ts";
import type { Service } from "../jobs/startService.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { duration, progressBar, reportError, say } from "./terminal.ts";

/** In UTF-16 code units. Files are queued a job at a time, so memory does not grow with the folder. */
const JOB_LENGTH = 4_000_000;
const POLL_MS = 250;

export interface IngestOptions {
  corpus: string;
  root: string;
}

const sum = (jobs: readonly Job[], ...fields: ("total" | (typeof OUTCOMES)[number])[]) =>
  jobs.reduce((total, job) => fields.reduce((subtotal, field) => subtotal + job[field], total), 0);

async function queueFiles(
  service: Service,
  paths: string[],
  { corpus, root }: IngestOptions,
  signal: AbortSignal,
) {
  const ids: string[] = [];
  let unreadable = 0;
  let batch: DocumentInput[] = [];
  let length = 0;
  async function flush(): Promise<void> {
    if (batch.length > 0) ids.push((await service.ingest(corpus, batch)).id);
    [batch, length] = [[], 0];
  }

  for await (const reading of readDocuments(paths, { root, onSkip: (path) => say(`Skipped ${path}`) })) {
    signal.throwIfAborted();
    if ("error" in reading) {
      reportError(reading.error);
      unreadable++;
      continue;
    }
    batch.push(reading.document);
    length += reading.document.text?.length ?? 0;
    if (length >= JOB_LENGTH || batch.length === MAX_DOCUMENTS_PER_JOB) await flush();
  }
  await flush();
  return { ids, unreadable };
}

async function awaitJobs({ database }: Service, ids: string[], signal: AbortSignal): Promise<Job[]> {
  const bar = progressBar();
  const start = performance.now();
  try {
    for (;;) {
      const jobs = (await readJobs(database, ids)).filter((job) => job !== null);
      const [done, total] = [sum(jobs, ...OUTCOMES), sum(jobs, "total")];
      const secondsLeft = ((performance.now() - start) / 1000 / done) * (total - done);
      bar.update(
        done,
        total,
        `${done}/${total} documents${done > 0 && done < total ? `, ${duration(secondsLeft)} left` : ""}`,
      );
      if (done === total) return jobs;
      await sleep(POLL_MS, undefined, { signal });
    }
  } finally {
    bar.stop();
  }
}

/** Ingests files and folders, with a progress bar. Returns how many documents failed. */
export async function ingestPaths(
  service: Service,
  paths: string[],
  options: IngestOptions,
  signal: AbortSignal,
): Promise<number> {
  const { ids, unreadable } = await queueFiles(service, paths, options, signal);
  if (ids.length === 0 && unreadable === 0) {
    throw new SpangraphError(
      "NO_DOCUMENTS",
      `There are no .txt, .md or .jsonl documents in ${paths.join(", ")}.`,
    );
  }
  const jobs = await awaitJobs(service, ids, signal);
  for (const { items } of await readPages(service.database, errorsOfJob, ids, MAX_DOCUMENTS_PER_JOB)) {
    for (const { code, message } of items) reportError(new SpangraphError(code, message));
  }
  const counts = {
    ...Object.fromEntries(OUTCOMES.map((outcome) => [outcome, sum(jobs, outcome)])),
    failed: sum(jobs, "failed") + unreadable,
  };
  const summary = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([outcome, count]) => `${count} ${outcome}`);
  console.log(`Corpus ${JSON.stringify(options.corpus)}: ${summary.join(", ")}`);
  return counts.failed;
}
