import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "../graph/Database.ts";
import { countDone, isFinished, type Job, readJobs } from "../graph/jobs.ts";
import type { TrainingStatus } from "./retrainClaim.ts";

const POLL_MS = 250;

/** The job now, and after each change until it ends. It reads the database, so it sees the work of any process. */
export async function* watchJob(database: Database, id: string, signal: AbortSignal): AsyncGenerator<Job> {
  for (let last = ""; ; await sleep(POLL_MS, undefined, { signal })) {
    const [job] = await readJobs(database, [id]);
    if (!job) return;
    const now = JSON.stringify({ ...job, now: 0 });
    if (now !== last) yield job;
    if (isFinished(job)) return;
    last = now;
  }
}

export const trainingOf = ({ training }: Job): TrainingStatus | null =>
  training ? JSON.parse(training) : null;

/** The share that is done goes by the length of the texts, since documents differ so much. */
export function measureJob(job: Job): {
  progress: number;
  documentsPerSecond: number | null;
  secondsLeft: number | null;
} {
  const { step = 0, steps = 1, secondsLeft = null } = trainingOf(job) ?? {};
  const seconds = ((job.finishedAt ?? job.now) - (job.startedAt ?? Number.NaN)) / 1000;
  const progress = isFinished(job)
    ? 1
    : job.kind === "RETRAIN"
      ? step / steps
      : job.lengthDone / (job.length || 1);
  const isMeasurable = job.kind !== "RETRAIN" && seconds > 0 && progress > 0;
  return {
    progress,
    documentsPerSecond: isMeasurable ? (countDone(job) - job.cancelled) / seconds : null,
    secondsLeft: isFinished(job) ? 0 : isMeasurable ? (seconds * (1 - progress)) / progress : secondsLeft,
  };
}
