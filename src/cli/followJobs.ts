import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "../graph/Database.ts";
import { countDone, isFinished, type Job, readJobs } from "../graph/jobs.ts";
import { eachPage } from "../graph/queries/Listing.ts";
import { errorsOfJob } from "../graph/queries/listings.ts";
import { measureJob, trainingOf } from "../jobs/watchJob.ts";
import { duration, progressBar, say } from "./terminal.ts";

const POLL_MS = 250;

export const sum = (jobs: readonly Job[], count: (job: Job) => number) =>
  jobs.reduce((total, job) => total + count(job), 0);

/** Shows a progress bar until the jobs end, and then their errors. */
export async function followJobs(database: Database, ids: string[], signal: AbortSignal): Promise<Job[]> {
  const bar = progressBar();
  const start = performance.now();
  let jobs: Job[];
  try {
    for (; ; await sleep(POLL_MS, undefined, { signal })) {
      jobs = (await readJobs(database, ids)).filter((job) => job !== null);
      const share =
        sum(jobs, (job) => measureJob(job).progress * (job.length || 1)) /
          sum(jobs, ({ length }) => length || 1) || 0;
      const loss = jobs[0] && trainingOf(jobs[0])?.loss;
      const detail =
        jobs[0]?.kind === "RETRAIN"
          ? loss
            ? `loss ${loss.toFixed(4)}`
            : "preparing"
          : `${sum(jobs, countDone)}/${sum(jobs, ({ total }) => total)} documents`;
      const left =
        share > 0 && share < 1
          ? `, ${duration((((performance.now() - start) / 1000) * (1 - share)) / share)} left`
          : "";
      bar.update(Math.floor(1000 * share), 1000, detail + left);
      if (jobs.every(isFinished)) break;
    }
  } finally {
    bar.stop();
  }
  for (const { id } of jobs)
    for await (const page of eachPage(database, errorsOfJob, id))
      for (const { code, message } of page) say(`${code}: ${message}`);
  return jobs;
}
