import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { type EncoderConfig, isWide } from "../networks/encoder.ts";
import { type ModelConfig, narrowModel } from "../networks/Model.ts";
import { isModelFolder, saveModel } from "../networks/modelFolder.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { quantise } from "../tensor/quantisation.ts";
import { seededRandom, shuffled } from "../tensor/random.ts";
import type { Device } from "../tensor/session.ts";
import { type FitSettings, fit, type Objective, type Progress } from "./fit.ts";
import { jointLearner } from "./jointLearner.ts";
import type { LabelCounts, LabelledDocument } from "./LabelledDocument.ts";
import { modelCard } from "./modelCard.ts";
import { pcnnLearner } from "./pcnnLearner.ts";
import type { Scores } from "./Scores.ts";
import { type Start, startingModel } from "./startingModel.ts";

const CHECKPOINT = "checkpoint.safetensors";
const RECORD = "training.json";
const HELD_OUT_SHARE = 0.1;

export interface TrainOptions extends Partial<FitSettings> {
  start: Start;
  train: readonly LabelledDocument[];
  /** Chooses the epoch that is kept, and the threshold. Without it, a tenth of `train` is held out. */
  dev?: readonly LabelledDocument[];
  /** The model's folder. It holds a checkpoint until the run ends; the same call then resumes from it. */
  out: string;
  device?: Device;
  /** Fixes the model's threshold, in place of the one with the best F1. */
  threshold?: number;
  /** Keep the last epoch, and not the one that scores best. */
  keepsLastEpoch?: boolean;
  /** What the data makes of the model. */
  traits?: Pick<ModelConfig, "readsLead" | "language" | "calibration">;
  /** The model's name. The folder's, unless given. */
  name?: string;
  /** Markdown for the model's card. */
  notes?: string;
  signal?: AbortSignal;
  onLabels?(counts: LabelCounts): void;
  onProgress?(progress: Progress): void;
  onEpoch?(epoch: number, scores: Scores): void;
}

/** What a finished run did. It is kept in the model's folder. */
export interface TrainingRecord {
  settings: FitSettings;
  seconds: number;
  labels: LabelCounts;
  /** On the dev documents, as are `scores`. */
  f1ByEpoch: number[];
  /** Of the epoch that was kept. */
  scores: Scores;
}

/** The last of equals, since it has trained the longest. */
const bestOf = (results: readonly Scores[]) =>
  results.reduce((best, next) => (next.f1 >= best.f1 ? next : best));

const isFinished = (out: string) => isModelFolder(out) && !existsSync(join(out, CHECKPOINT));

function splitData({ train, dev }: TrainOptions) {
  if (dev) return { train, dev };
  if (train.length < 2)
    throw new SpangraphError(
      "NOTHING_TO_LEARN",
      "One document is too few to hold some out; give dev documents too.",
    );
  const mixed = shuffled(train, seededRandom(0));
  const count = Math.ceil(HELD_OUT_SHARE * mixed.length);
  return { train: mixed.slice(count), dev: mixed.slice(0, count) };
}

function chooseSettings(
  options: Partial<FitSettings>,
  encoder: EncoderConfig,
  { examples, tokensOf }: Objective<unknown>,
): FitSettings {
  const tokens = examples.reduce<number>((total, example) => total + tokensOf(example), 0);
  const {
    epochs = 10,
    adapterRank,
    // Adapters start from nothing, and need a higher one.
    learningRate = adapterRank ? 5e-4 : isWide(encoder) ? 5e-5 : 2e-4,
    headLearningRate = 1e-3,
    // A small set needs small steps, or an epoch is too few of them to learn anything.
    batchTokens = Math.min(2048, Math.max(256, Math.round(tokens / 200))),
    dropout = 0.1,
    seed = 1,
  } = options;
  return { epochs, learningRate, headLearningRate, batchTokens, dropout, adapterRank, seed };
}

/** Trains a model, and saves the epoch that scores best on the dev documents. */
export async function train(options: TrainOptions): Promise<TrainingRecord> {
  const { out, device = "cpu" } = options;
  if (isFinished(out))
    throw new SpangraphError(
      "MODEL_EXISTS",
      `${out} already holds a model; choose another folder, or remove that one.`,
    );
  const data = splitData(options);
  const start = await startingModel(options.start, options.name ?? basename(resolve(out)), data.train);
  const { joint, pcnn } = narrowModel(start);
  const learner = joint ? jointLearner(joint, data.train) : pcnnLearner(pcnn, data.train);
  options.onLabels?.(learner.counts);
  const settings = chooseSettings(options, start.config.encoder, learner.objective);

  const fingerprint = createHash("sha256").update(JSON.stringify([start.config, settings]));
  for (const document of [...data.train, ...data.dev]) fingerprint.update(JSON.stringify(document));
  await mkdir(out, { recursive: true });
  const { results, seconds } = await fit<unknown, Scores>(learner.objective, start.weights, {
    settings,
    device,
    checkpoint: { path: join(out, CHECKPOINT), fingerprint: fingerprint.digest("hex") },
    signal: options.signal,
    onProgress: options.onProgress,
    async afterEpoch(trained, earlier) {
      // Scores are taken on the weights as they will be stored and served.
      const weights = await quantise(trained);
      const scores = bestOf(await learner.score(weights, data.dev, device, options.threshold));
      options.onEpoch?.(earlier.length + 1, scores);
      if (
        options.keepsLastEpoch
          ? earlier.length + 1 === settings.epochs
          : bestOf([...earlier, scores]) === scores
      ) {
        const config = {
          ...start.config,
          ...options.traits,
          threshold: scores.threshold ?? options.threshold ?? start.config.threshold,
        };
        await saveModel(out, { ...start, config, weights }, modelCard(config, scores, options.notes));
      }
      return scores;
    },
  });
  const record = {
    settings,
    seconds: Math.round(seconds),
    labels: learner.counts,
    f1ByEpoch: results.map(({ f1 }) => f1),
    scores: options.keepsLastEpoch ? results.at(-1)! : bestOf(results),
  };
  await writeFile(join(out, RECORD), `${JSON.stringify(record)}\n`);
  await rm(join(out, CHECKPOINT));
  return record;
}

/** For one of a series of runs that may be repeated: a run that has finished only gives its record again. */
export async function trainOnce(options: TrainOptions): Promise<TrainingRecord> {
  return isFinished(options.out)
    ? JSON.parse(await readFile(join(options.out, RECORD), "utf8"))
    : train(options);
}
