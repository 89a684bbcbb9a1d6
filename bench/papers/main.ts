import { join } from "node:path";
import { program } from "commander";
import { deviceOption } from "../../src/cli/options.ts";
import { watchTraining } from "../../src/cli/watchTraining.ts";
import type { DeviceChoice } from "../../src/tensor/chooseDevice.ts";
import { compareSpeed } from "./compareSpeed.ts";
import { DATA_SETS } from "./dataSets.ts";
import { EXPERIMENTS } from "./experiments.ts";
import { writeReport } from "./report.ts";
import { saveResult } from "./results.ts";
import { runExperiment } from "./runExperiment.ts";

interface Options {
  data: string;
  out: string;
  device: DeviceChoice;
  devOnly?: boolean;
  speed?: boolean;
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
    for (const experiment of chosen) {
      const result = await watchTraining(options.device, (watchers) =>
        runExperiment(experiment, { ...options, ...watchers }),
      );
      if (result) saveResult(experiment.name, result);
    }
    writeReport();
  });
await program.parseAsync();
