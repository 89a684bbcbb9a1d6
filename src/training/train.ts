import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { Extraction } from "../extraction/Extraction.ts";
import { openReader } from "../extraction/openReader.ts";
import { createTokenizer } from "../networks/createTokenizer.ts";
import { jointLoss } from "../networks/jointNetwork.ts";
import type { Model } from "../networks/Model.ts";
import { isModelFolder, saveModel } from "../networks/modelFolder.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { quantise } from "../tensor/quantisation.ts";
import type { Device } from "../tensor/session.ts";
import { type FitSettings, fit, type Progress } from "./fit.ts";
import { jointExamples, jointFeeds, type LabelCounts } from "./jointExamples.ts";
import type { LabelledDocument } from "./LabelledDocument.ts";
import { modelCard } from "./modelCard.ts";
import { type Scores, scoreExtractions } from "./scoreExtractions.ts";
import { type Start, startingModel } from "./startingModel.ts";

const THRESHOLDS = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9];

export interface TrainOptions extends Partial<FitSettings> {
  start: Start;
  train: readonly LabelledDocument[];
  /** Chooses the epoch that is kept, and the threshold. */
  dev: readonly LabelledDocument[];
  /** The model's folder. It holds a checkpoint until the run ends; the same call then resumes from it. */
  out: string;
  device?: Device;
  /** Fixes the model's threshold, in place of the one with the best F1. */
  threshold?: number;
  /** Markdown for the model's card. */
  notes?: string;
  signal?: AbortSignal;
  onLabels?(counts: LabelCounts): void;
  onProgress?(progress: Progress): void;
  onEpoch?(epoch: number, scores: Scores): void;
}

/** The last of equals, since it has trained the longest. */
const bestOf = (results: readonly Scores[]) =>
  results.reduce((best, next) => (next.f1 >= best.f1 ? next : best));

async function scoreOnDev(model: Model, { dev, device = "cpu", threshold }: TrainOptions): Promise<Scores> {
  const reader = await openReader(model, model.config.name, { device });
  const extractions: Extraction[] = [];
  try {
    for (const { text } of dev) extractions.push(await reader.extract(text));
  } finally {
    await reader.close();
  }
  const thresholds = threshold === undefined ? THRESHOLDS : [threshold];
  return bestOf(
    thresholds.toReversed().map((each) => scoreExtractions(dev, extractions, model.config.ontology, each)),
  );
}

/** Trains a joint extractor, saves the epoch that scores best on the dev documents, and returns those scores. */
export async function train(options: TrainOptions): Promise<Scores> {
  const { out, device = "cpu" } = options;
  const checkpoint = join(out, "checkpoint.safetensors");
  if (isModelFolder(out) && !existsSync(checkpoint)) {
    throw new SpangraphError(
      "MODEL_EXISTS",
      `${out} already holds a model; choose another folder, or remove that one.`,
    );
  }
  const start = await startingModel(options.start, basename(resolve(out)), options.train);
  const { config } = start;
  // Deep encoders diverge at the rate that suits a small one.
  const defaultRate = config.encoder.width <= 384 ? 2e-4 : 5e-5;
  const { examples, counts } = jointExamples(options.train, createTokenizer(start.tokenizer), config);
  options.onLabels?.(counts);
  // A small set needs small steps, or an epoch is too few of them to learn anything.
  const tokens = examples.reduce((total, { rows }) => total + rows.tokenId.length, 0);
  const defaultBatch = Math.min(2048, Math.max(256, Math.round(tokens / 200)));
  const {
    epochs = 10,
    learningRate = defaultRate,
    headLearningRate = 1e-3,
    batchTokens = defaultBatch,
    dropout = 0.1,
    seed = 1,
  } = options;
  const settings = { epochs, learningRate, headLearningRate, batchTokens, dropout, seed };

  const fingerprint = createHash("sha256").update(JSON.stringify([options.start, config, settings]));
  for (const document of [...options.train, ...options.dev]) fingerprint.update(JSON.stringify(document));
  await mkdir(out, { recursive: true });
  const results = await fit<(typeof examples)[number], Scores>(
    {
      examples,
      tokensOf: ({ rows }) => rows.tokenId.length,
      feeds: (batch) => jointFeeds(batch, config),
      loss: (layers) => jointLoss(layers, config),
    },
    start.weights,
    {
      settings,
      device,
      checkpoint: { path: checkpoint, fingerprint: fingerprint.digest("hex") },
      signal: options.signal,
      onProgress: options.onProgress,
      async afterEpoch(weights, earlier) {
        // Scores are taken on the weights as they will be stored and served.
        const model = { ...start, weights: await quantise(weights) };
        const scores = await scoreOnDev(model, options);
        options.onEpoch?.(earlier.length + 1, scores);
        if (bestOf([...earlier, scores]) === scores) {
          const tuned = { ...config, threshold: scores.threshold };
          await saveModel(out, { ...model, config: tuned }, modelCard(tuned, scores, options.notes));
        }
        return scores;
      },
    },
  );
  await rm(checkpoint);
  return bestOf(results);
}
