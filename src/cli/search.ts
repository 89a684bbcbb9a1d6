import { Command } from "commander";
import { percent } from "../training/modelCard.ts";
import { randomSearch, type Trial } from "../training/randomSearch.ts";
import { count } from "./options.ts";
import { say } from "./terminal.ts";
import { addTrainingOptions, readTrainingData, type TrainingOptions } from "./trainingOptions.ts";
import { watchTraining } from "./watchTraining.ts";

function describe({ folder, f1, learningRate, l2, kernel, gamma }: Trial): string {
  const result = f1 === null ? "diverged" : `dev F1 ${percent(f1)}`;
  return `${folder}: ${result} with --learning-rate ${learningRate} --l2 ${l2} --kernel ${kernel} --gamma ${gamma}`;
}

export const searchCommand = addTrainingOptions(new Command("search"))
  .description("train pcnn models with random settings, and list them best first; run again, it resumes")
  .option("--trials <n>", "how many to train", count, 10)
  .action(async (options: TrainingOptions & { trials: number }) => {
    const { features, loss, labelledPairsOnly, orderedPairs } = options;
    const search = {
      ...options,
      ...(await readTrainingData(options)),
      network: { features, loss, labelledPairsOnly, orderedPairs },
    };
    const trials = await watchTraining(options.device, (watchers) =>
      randomSearch({ ...search, ...watchers, onTrial: (trial) => say(describe(trial)) }),
    );
    console.log(trials.map(describe).join("\n"));
  });
