import { existsSync } from "node:fs";
import { readSafetensors, writeSafetensors } from "../networks/safetensors.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { Layers } from "../tensor/Layers.ts";
import { type OptimiserState, openOptimiser } from "../tensor/openOptimiser.ts";
import { seededRandom } from "../tensor/random.ts";
import type { Device, Feeds } from "../tensor/session.ts";
import type { Tensor } from "../tensor/Tensor.ts";
import type { Weights } from "../tensor/Weights.ts";
import { planBatches } from "./planBatches.ts";

const CHECKPOINT_INTERVAL_MS = 30_000;

/** What an architecture supplies in order to be trained. */
export interface Objective<Example> {
  examples: readonly Example[];
  tokensOf(example: Example): number;
  feeds(batch: readonly Example[]): Feeds;
  loss(layers: Layers): Tensor;
  /** The loss is already a mean over the batch, and not a sum. */
  isMean?: boolean;
  l2Penalty?: number;
}

export interface FitSettings {
  epochs: number;
  /** The peak rate of the pretrained encoder's weights. */
  learningRate: number;
  /** The peak rate of all other weights. */
  headLearningRate: number;
  /** Padded tokens in one step. */
  batchTokens: number;
  dropout: number;
  /** Freezes the encoder, and learns a change of this rank to each of its matrices. */
  adapterRank?: number;
  seed: number;
}

export interface Progress {
  epoch: number;
  step: number;
  steps: number;
  /** For each token or example, smoothed over recent steps. */
  loss: number;
  tokensPerSecond: number;
  secondsLeft: number;
}

export interface FitOptions<Result> {
  settings: FitSettings;
  device: Device;
  checkpoint: {
    path: string;
    /** Stands for the data and settings. A checkpoint resumes only a run with the same one. */
    fingerprint: string;
  };
  /** Called after each epoch. What it returns must be JSON, and survives in the checkpoint. */
  afterEpoch(weights: Weights, earlier: readonly Result[]): Promise<Result>;
  onProgress?(progress: Progress): void;
  /** Stops after the current step, with a checkpoint. */
  signal?: AbortSignal;
}

/** Over all the sittings of a run. */
export interface Fitted<Result> {
  /** One for each epoch. */
  results: Result[];
  seconds: number;
}

const isEncoders = (weightName: string) => weightName.startsWith("encoder.");

async function readCheckpoint<Result>({
  path,
  fingerprint,
}: FitOptions<Result>["checkpoint"]): Promise<Fitted<Result> & { state?: OptimiserState }> {
  if (!existsSync(path)) return { results: [], seconds: 0 };
  const { weights, metadata } = await readSafetensors(path);
  if (metadata.fingerprint !== fingerprint) {
    throw new SpangraphError(
      "CHECKPOINT_MISMATCH",
      `${path} is from a run with other data or settings; repeat that run's command to resume it, or delete the file to start afresh.`,
    );
  }
  return { state: { step: Number(metadata.step), tensors: weights }, ...JSON.parse(metadata.fitted!) };
}

/** Trains, or goes on training from the checkpoint with the very steps that an unbroken run would take. */
export async function fit<Example, Result>(
  objective: Objective<Example>,
  weights: Weights,
  options: FitOptions<Result>,
): Promise<Fitted<Result>> {
  const { settings, checkpoint, signal } = options;
  const random = seededRandom(settings.seed);
  const epochs = Array.from({ length: settings.epochs }, () =>
    planBatches(objective.examples, objective.tokensOf, settings.batchTokens, random),
  );
  const steps = epochs.flat().length;
  const { state, results, seconds: secondsBefore } = await readCheckpoint<Result>(checkpoint);
  const optimiser = await openOptimiser(
    objective.loss,
    weights,
    {
      steps,
      learningRate: (name) => (isEncoders(name) ? settings.learningRate : settings.headLearningRate),
      adapters: settings.adapterRank ? { rank: settings.adapterRank, covers: isEncoders } : undefined,
      warmUpShare: 0.06,
      weightDecay: 0.01,
      l2Penalty: objective.l2Penalty,
      maxGradientNorm: 1,
      dropout: settings.dropout,
      seed: settings.seed,
      device: options.device,
    },
    state,
  );

  const started = { time: performance.now(), step: optimiser.step };
  let savedAt = started.time;
  let tokensRead = 0;
  let loss: number | undefined;
  const fitted = () => ({ results, seconds: secondsBefore + (performance.now() - started.time) / 1000 });

  async function save(): Promise<void> {
    const { step, tensors } = await optimiser.state();
    const metadata = {
      fingerprint: checkpoint.fingerprint,
      step: String(step),
      fitted: JSON.stringify(fitted()),
    };
    await writeSafetensors(checkpoint.path, { weights: tensors, metadata });
    savedAt = performance.now();
  }

  async function learn(batches: Example[][], epoch: number): Promise<void> {
    const losses = await optimiser.learn(batches.map((batch) => objective.feeds(batch)));
    for (const [index, batch] of batches.entries()) {
      const tokens = batch.reduce((total, example) => total + objective.tokensOf(example), 0);
      const latest = losses[index]! / (objective.isMean ? 1 : tokens);
      loss = 0.95 * (loss ?? latest) + 0.05 * latest;
      tokensRead += tokens;
    }
    const { step } = optimiser;
    const seconds = (performance.now() - started.time) / 1000;
    const secondsLeft = (seconds / (step - started.step)) * (steps - step);
    options.onProgress?.({
      epoch,
      step,
      steps,
      loss: loss!,
      tokensPerSecond: tokensRead / seconds,
      secondsLeft,
    });
    if (signal?.aborted || performance.now() - savedAt > CHECKPOINT_INTERVAL_MS) await save();
    signal?.throwIfAborted();
  }

  try {
    let stepsBefore = 0;
    for (const [index, batches] of epochs.entries()) {
      const waiting = batches.slice(optimiser.step - stepsBefore);
      while (waiting.length > 0) await learn(waiting.splice(0, optimiser.stepsPerCall), index + 1);
      stepsBefore += batches.length;
      if (results.length > index) continue;
      results.push(await options.afterEpoch(await optimiser.weights(), results));
      await save();
    }
    return fitted();
  } finally {
    await optimiser.close();
  }
}
