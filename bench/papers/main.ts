import { execFileSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { program } from "commander";
import { deviceOption } from "../../src/cli/options.ts";
import { watchTraining } from "../../src/cli/watchTraining.ts";
import { evaluate, openExtractor } from "../../src/index.ts";
import { narrowModel } from "../../src/networks/Model.ts";
import { loadModel } from "../../src/networks/modelFolder.ts";
import { chooseDevice, type DeviceChoice } from "../../src/tensor/chooseDevice.ts";
import type { Device } from "../../src/tensor/session.ts";
import { percent } from "../../src/training/modelCard.ts";
import { type TrainingRecord, trainOnce } from "../../src/training/train.ts";
import { compareSpeed } from "./compareSpeed.ts";
import { DATA_SETS } from "./dataSets.ts";
import { EXPERIMENTS, type Experiment } from "./experiments.ts";
import { pruningRecall } from "./pruningRecall.ts";
import { writeReport } from "./report.ts";
import { saveResult } from "./results.ts";

interface Options {
  data: string;
  out: string;
  device: DeviceChoice;
  devOnly?: boolean;
  speed?: boolean;
}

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
  device: Device,
): Promise<{ out: string; record: TrainingRecord }> {
  const heads = headsOf && (await trainExperiment(headsOf, options, device)).out;
  const { train: all, dev } = await DATA_SETS[data](options.data);
  const out = join(options.out, name);
  const record = await watchTraining(device, (watchers) =>
    trainOnce({
      ...settings,
      ...watchers,
      ...withDev,
      keepsLastEpoch: Boolean(withDev),
      start: heads ? { encoder, heads } : { encoder, network },
      train: [...all.slice(0, documents), ...((withDev && dev) || [])],
      dev: dev ?? (withDev && all.slice(0, TOKEN_DEV)),
      out,
    }),
  );
  return { out, record };
}

async function runExperiment(experiment: Experiment, options: Options): Promise<void> {
  const { name, data, network } = experiment;
  const device = await chooseDevice(options.device);
  const { out, record } = await trainExperiment(experiment, options, device);
  console.log(`${name}: dev F1 ${percent(record.scores.f1)}`);
  if (options.devOnly) return;

  const { test } = await DATA_SETS[data](options.data);
  const extractor = await openExtractor({ model: out, device });
  const scores = await evaluate(extractor, test).finally(extractor.close);
  const { joint } = narrowModel(await loadModel(out));
  saveResult(name, {
    hardware: hardwareOf(device),
    minutes: record.seconds / 60,
    trainingFacts: record.labels.facts,
    coverage: 1 - record.labels.unreachableMentions / record.labels.mentions,
    devF1ByEpoch: record.f1ByEpoch,
    test: scores,
    pruningRecall: network.architecture === "smhs" ? await pruningRecall(joint!, test) : undefined,
  });
  console.log(`${name}: test F1 ${percent(scores.f1)}`);
}

program
  .argument("[experiments...]", `any of ${EXPERIMENTS.map(({ name }) => name).join(", ")}`)
  .option("--data <folder>", "the public data sets", "../shared/data")
  .option("--out <folder>", "where models and checkpoints are kept", "bench/papers/models")
  .option("--dev-only", "train, but leave the test data alone")
  .option("--speed", "time the experiments' trained models against each other")
  .addOption(deviceOption)
  .action(async (names: string[], options: Options) => {
    const chosen = names.map(
      (name) =>
        EXPERIMENTS.find((each) => each.name === name) ??
        program.error(`There is no experiment ${name}; see --help.`),
    );
    if (options.speed) {
      const { test } = await DATA_SETS[chosen[0]!.data](options.data);
      return compareSpeed(
        names.map((name) => join(options.out, name)),
        test,
      );
    }
    for (const experiment of chosen) await runExperiment(experiment, options);
    writeReport();
  });
await program.parseAsync();
