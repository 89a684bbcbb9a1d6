import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { cachePath } from "../download.ts";
import type { Extractor } from "../extraction/Extractor.ts";
import { summarise } from "../extraction/openExtractor.ts";
import type { Claim } from "../graph/claimTasks.ts";
import { type Database, isUnreachable } from "../graph/Database.ts";
import { readJobs } from "../graph/jobs.ts";
import { completeRetraining, saveTrainingStatus } from "../graph/models.ts";
import { failTask } from "../graph/tasks.ts";
import { remembered } from "../remembered.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { Progress } from "../training/fit.ts";
import type { RetrainPlan, RetrainResult } from "../training/retrain.ts";
import type { Scores } from "../training/Scores.ts";
import type { TrainingRecord } from "../training/train.ts";
import { planRetraining, type RetrainSettings } from "./planRetraining.ts";
import type { Report } from "./trainerProcess.ts";

/** The built file, named so that it is found from `src/` as well as from `dist/`. */
const TRAINER = fileURLToPath(new URL("../../dist/jobs/trainerProcess.js", import.meta.url));
const CURVE_POINTS = 100;
const REPORT_MS = 500;
/** The checkpoint of a job that nobody has retried is removed after this long. */
const ABANDONED_MS = 7 * 24 * 3600_000;

export interface TrainingStatus extends Partial<Progress> {
  losses: { step: number; loss: number }[];
  f1ByEpoch: number[];
  /** Once it has ended. */
  version?: string;
  isBetter?: boolean;
}

/** What the registry keeps about a version. */
export interface ModelRecord {
  parent: string | null;
  /** The version that `activeScores` is for. */
  comparedWith: string;
  createdAt: string;
  architecture: string;
  encoder: string;
  data: { passages: number; heldOutPassages: number; mentions: number; facts: number };
  training: Pick<TrainingRecord, "settings" | "seconds">;
  scores: Scores;
  activeScores: Scores;
}

/** Trains in a process of its own, which takes its memory along when it ends, and can be ended at any moment. */
async function runTrainer(
  plan: RetrainPlan,
  work: string,
  onReport: (report: Report) => void,
  signal: AbortSignal,
): Promise<RetrainResult> {
  const child = fork(TRAINER, {
    signal,
    killSignal: "SIGKILL",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    execArgv: [],
  });
  let last: Report | undefined;
  child.on("message", (report: Report) => {
    last = report;
    onReport(report);
  });
  child.send({ plan, work });
  await once(child, "close");
  if (last && "result" in last) return last.result;
  if (last && "code" in last) throw new SpangraphError(last.code, last.message);
  throw new SpangraphError(
    "TRAINER_DIED",
    "The training process died, perhaps for lack of memory; retry the job to resume it.",
  );
}

async function removeAbandoned(folder: string): Promise<void> {
  for (const path of (await readdir(folder)).map((name) => join(folder, name))) {
    const changed = await stat(path).then(({ mtimeMs }) => mtimeMs, Date.now);
    if (Date.now() - changed > ABANDONED_MS) await rm(path, { recursive: true, force: true });
  }
}

export async function retrainClaim(
  database: Database,
  active: Extractor,
  { lease, tasks, model, isRegistered }: Claim,
  signal: AbortSignal,
): Promise<"ended" | undefined> {
  const settings: RetrainSettings = JSON.parse(tasks[0]!.content);
  const work = cachePath(`training/${lease.job}`);
  const [job] = await readJobs(database, [lease.job]);
  const status: TrainingStatus = JSON.parse(job?.training ?? '{"losses": [], "f1ByEpoch": []}');
  let savedAt = 0;
  function onReport(report: Report): void {
    if ("f1" in report) status.f1ByEpoch[report.epoch - 1] = report.f1;
    if (!("progress" in report)) return;
    const { step, steps, loss } = report.progress;
    Object.assign(status, report.progress);
    // A resumed run goes back to its checkpoint.
    status.losses = status.losses.filter((point) => point.step < step);
    if (step % Math.ceil(steps / CURVE_POINTS) === 0) status.losses.push({ step, loss });
    if (Date.now() - savedAt < REPORT_MS) return;
    savedAt = Date.now();
    saveTrainingStatus(database, lease, status).catch(() => {});
  }

  try {
    await mkdir(work, { recursive: true, mode: 0o700 });
    const planned = await remembered(join(work, "plan.json"), () =>
      planRetraining(database, lease.corpus, active.model, settings),
    );
    const plan = { ...planned, active: active.model.folder, device: active.device };
    const { folder, record: training, scores, activeScores } = await runTrainer(plan, work, onReport, signal);
    const { version, network } = await summarise(folder);
    const files = await Promise.all(
      (await readdir(folder)).map(async (file) => [file, await readFile(join(folder, file))] as const),
    );
    const record: ModelRecord = {
      parent: plan.fresh ? null : active.model.version,
      comparedWith: active.model.version,
      createdAt: new Date().toISOString(),
      architecture: network.architecture,
      encoder: JSON.parse(String(new Map(files).get("spangraph.json"))).encoder.source,
      data: {
        passages: plan.train.length,
        heldOutPassages: plan.heldOut.length,
        mentions: plan.train.flatMap(({ entities }) => entities.flatMap(({ mentions }) => mentions)).length,
        facts: plan.train.flatMap(({ facts }) => facts).length,
      },
      training: { settings: training.settings, seconds: training.seconds },
      scores,
      activeScores,
    };
    const isBetter = scores.f1 >= activeScores.f1 && scores.f1 > 0;
    const isActivated = { IF_BETTER: isBetter, ALWAYS: true, NEVER: false }[settings.activate ?? "IF_BETTER"];
    const replaces = isActivated ? (isRegistered ? model : null) : undefined;
    await completeRetraining(database, lease, {
      version,
      record,
      files: new Map(files),
      replaces,
      status: { ...status, version, isBetter, secondsLeft: 0 },
    });
    await rm(work, { recursive: true });
    await removeAbandoned(dirname(work));
    return "ended";
  } catch (error) {
    if (signal.aborted || isUnreachable(error)) throw error;
    await failTask(
      database,
      lease,
      tasks[0]!.id,
      error instanceof SpangraphError
        ? { code: error.code, message: error.message }
        : { code: "TRAINING_FAILED", message: (error as Error).message },
    );
    return undefined;
  }
}
