import { once } from "node:events";
import { setPriority } from "node:os";
import type { Failure } from "../documents/DocumentInput.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { Progress } from "../training/fit.ts";
import { type RetrainPlan, type RetrainResult, retrain } from "../training/retrain.ts";

export type Report =
  { progress: Progress } | { epoch: number; f1: number } | { result: RetrainResult } | Failure;

const report = (message: Report) => new Promise((resolve) => process.send!(message, resolve));

// Queries and ingestion go first.
setPriority(15);
// Ctrl-C reaches the whole process group, but it is for the worker to hand the job back.
process.on("SIGINT", () => {});
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));

const [{ plan, work }] = (await once(process, "message")) as [{ plan: RetrainPlan; work: string }];
await report(
  await retrain(plan, work, {
    onProgress: (progress) => void report({ progress }),
    onEpoch: (epoch, { f1 }) => void report({ epoch, f1 }),
  }).then(
    (result) => ({ result }),
    (error: Error) => ({
      code: error instanceof SpangraphError ? error.code : "TRAINING_FAILED",
      message: error.message,
    }),
  ),
);
process.disconnect!();
