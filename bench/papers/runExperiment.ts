import { execFileSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { evaluate, openExtractor } from "../../src/index.ts";
import { narrowModel } from "../../src/networks/Model.ts";
import { loadModel } from "../../src/networks/modelFolder.ts";
import type { Device } from "../../src/tensor/session.ts";
import { percent } from "../../src/training/modelCard.ts";
import type { RecipeOptions } from "../../src/training/recipe/RecipeOptions.ts";
import { type TrainingRecord, trainOnce } from "../../src/training/train.ts";
import { DATA_SETS } from "./dataSets.ts";
import type { Experiment } from "./experiments.ts";
import { pruningRecall } from "./pruningRecall.ts";
import type { Result } from "./results.ts";

type Options = RecipeOptions & { data: string; device: Device; devOnly?: boolean };

/** With nothing held out, dev scores only show that training works. A few documents are enough for that. */
const TOKEN_DEV = 100;

function hardwareOf(device: Device): string {
  if (device === "cpu") return `${availableParallelism()} cores of ${cpus()[0]?.model}`;
  if (device === "webgpu") return device;
  return String(execFileSync("nvidia-smi", ["--query-gpu=name", "--format=csv,noheader", "--id=0"])).trim();
}

/** Trains the experiment's model, and first the one that it starts from. */
async function trainExperiment(
  { name, data, encoder, network, settings, documents, withDev, headsOf }: Experiment,
  options: Options,
): Promise<{ out: string; record: TrainingRecord }> {
  const heads = headsOf && (await trainExperiment(headsOf, options)).out;
  const { train: all, dev } = await DATA_SETS[data](options.data);
  const out = join(options.out, name);
  const record = await trainOnce({
    ...options,
    ...settings,
    ...withDev,
    keepsLastEpoch: Boolean(withDev),
    start: heads ? { encoder, heads } : { encoder, network },
    train: [...all.slice(0, documents), ...((withDev && dev) || [])],
    dev: dev ?? (withDev && all.slice(0, TOKEN_DEV)),
    out,
  });
  return { out, record };
}

/** Trains and, unless `devOnly`, tests. */
export async function runExperiment(experiment: Experiment, options: Options): Promise<Result | undefined> {
  const { name, data, network } = experiment;
  const { device } = options;
  const { out, record } = await trainExperiment(experiment, options);
  console.log(`${name}: dev F1 ${percent(record.scores.f1)}`);
  if (options.devOnly) return;

  const { test } = await DATA_SETS[data](options.data);
  const extractor = await openExtractor({ model: out, device });
  const scores = await evaluate(extractor, test).finally(extractor.close);
  console.log(`${name}: test F1 ${percent(scores.f1)}`);
  const { joint } = narrowModel(await loadModel(out));
  return {
    hardware: hardwareOf(device),
    minutes: record.seconds / 60,
    trainingFacts: record.labels.facts,
    coverage: 1 - record.labels.unreachableMentions / record.labels.mentions,
    devF1ByEpoch: record.f1ByEpoch,
    test: scores,
    pruningRecall: network.architecture === "smhs" ? await pruningRecall(joint!, test) : undefined,
  };
}
