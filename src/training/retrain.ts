import { join } from "node:path";
import { readTexts } from "../extraction/openReader.ts";
import { isWide } from "../networks/encoder.ts";
import type { NetworkConfig } from "../networks/Model.ts";
import { loadModel } from "../networks/modelFolder.ts";
import type { Ontology } from "../networks/Ontology.ts";
import { remembered } from "../remembered.ts";
import type { Device } from "../tensor/session.ts";
import { absorbCalibration } from "./absorbCalibration.ts";
import type { LabelledDocument } from "./LabelledDocument.ts";
import { findLikenesses, rehearse } from "./rehearsal.ts";
import type { Scores } from "./Scores.ts";
import { scoreExtractions } from "./scoreExtractions.ts";
import { type TrainingRecord, type TrainOptions, trainOnce } from "./train.ts";

/** Tokens to read in all, unless epochs are given: a small set needs many passes, and a large one few. */
const TOKEN_BUDGETS = { rehearsing: 110_000, afresh: 260_000 };
const PASSES = { fewest: 3, most: 30 };
/** Scores are taken this many times. Each takes a second or two. */
const ROUNDS = 5;
const CHARACTERS_PER_TOKEN = 4.3;

/** Everything that a retraining needs, so that it can be repeated and resumed. */
export interface RetrainPlan {
  name: string;
  /** The folder of the model in use. */
  active: string;
  /** Start from this encoder, and not from the model in use. */
  fresh?: { encoder: string; architecture: NetworkConfig["architecture"] };
  ontology: Ontology;
  threshold: number;
  train: LabelledDocument[];
  heldOut: LabelledDocument[];
  /** Text of the corpus that nobody has labelled. */
  unlabelled: string[];
  epochs?: number;
  seed?: number;
  device: Device;
}

export interface RetrainResult {
  folder: string;
  record: TrainingRecord;
  /** On the held-out passages, for the new model and for the one in use. */
  scores: Scores;
  activeScores: Scores;
}

/** Trains in the folder `work`, and compares the result with the model in use. Run again, it resumes. */
export async function retrain(
  plan: RetrainPlan,
  work: string,
  watchers: Pick<TrainOptions, "onProgress" | "onEpoch">,
): Promise<RetrainResult> {
  const { active, fresh, ontology, device, threshold, heldOut } = plan;
  const taught = new Set(plan.train.flatMap(({ facts }) => facts.map(({ relation }) => relation)));
  const teacher = absorbCalibration(await loadModel(active), taught);
  const old = teacher.config;
  // The network rehearses its own raw answers. They then stay as they were, and its calibration still fits them.
  const read = (texts: readonly string[]) =>
    readTexts({ ...teacher, config: { ...old, calibration: undefined } }, texts, { device });
  const { documents, likenesses, isRehearsing } = await remembered(join(work, "examples.json"), async () => {
    const extractions = await read(plan.train.map(({ text }) => text));
    return {
      ...(await rehearse(plan, extractions, old.ontology, read)),
      likenesses: findLikenesses(plan.train, extractions, old.ontology),
    };
  });

  const tokens = documents.reduce((total, { text }) => total + text.length, 0) / CHARACTERS_PER_TOKEN;
  const budget = TOKEN_BUDGETS[isRehearsing && !fresh ? "rehearsing" : "afresh"];
  const passes = plan.epochs ?? Math.min(PASSES.most, Math.max(PASSES.fewest, Math.round(budget / tokens)));
  const epochs = plan.epochs ?? Math.min(ROUNDS, passes);
  const folder = join(work, "model");
  const record = await trainOnce({
    ...watchers,
    start: fresh
      ? { encoder: fresh.encoder, network: { architecture: fresh.architecture }, ontology }
      : {
          model: teacher,
          ontology,
          likenesses: { types: new Map(likenesses.types), relations: new Map(likenesses.relations) },
        },
    train: Array(Math.round(passes / epochs))
      .fill(documents)
      .flat(),
    dev: heldOut,
    // The held-out passages decide whether the model is used, so they must not also choose its epoch.
    keepsLastEpoch: true,
    traits: isRehearsing && !fresh ? { calibration: old.calibration } : {},
    out: folder,
    name: plan.name,
    ...{ epochs, threshold, device, seed: plan.seed },
    batchTokens: Math.min(2048, Math.max(512, Math.round((tokens * passes) / 600))),
    ...(isRehearsing && !fresh
      ? { learningRate: isWide(old.encoder) ? 1e-5 : 4e-5, headLearningRate: 1e-3 }
      : { dropout: 0.2 }),
  });
  const score = async (model: string) =>
    scoreExtractions(
      heldOut,
      await readTexts(
        await loadModel(model),
        heldOut.map(({ text }) => text),
        { device },
      ),
      ontology,
      threshold,
    );
  return { folder, record, scores: await score(folder), activeScores: await score(active) };
}
