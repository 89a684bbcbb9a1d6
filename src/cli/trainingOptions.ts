import { type Command, InvalidArgumentError, Option } from "commander";
import { FEATURES, LOSSES, type PcnnConfig } from "../networks/pcnn.ts";
import type { DeviceChoice } from "../tensor/chooseDevice.ts";
import type { FitSettings } from "../training/fit.ts";
import { type DataFilter, FORMATS, type Format, readDataSet } from "../training/formats/readDataSet.ts";
import { DEFAULT_ENCODER } from "../training/startingModel.ts";
import { count, deviceOption, fraction } from "./options.ts";

export interface DataOptions extends DataFilter {
  format: Format;
}

export function addDataOptions(command: Command): Command {
  return command
    .optionsGroup("Data:")
    .addOption(
      new Option("--format <format>", "the data set's format").choices(FORMATS).makeOptionMandatory(),
    )
    .option("--skip-relation <names...>", "leave out facts with these relations")
    .option("--max-text-length <n>", "leave out longer documents, in characters", count)
    .option("--max-mention-length <n>", "leave out documents with a longer mention", count);
}

export async function readDataSets(paths: string[], options: DataOptions) {
  return (await Promise.all(paths.map((path) => readDataSet(options.format, path, options)))).flat();
}

export interface TrainingOptions
  extends DataOptions,
    Partial<FitSettings>,
    Partial<Pick<PcnnConfig, "features" | "loss" | "labelledPairsOnly" | "orderedPairs">> {
  train: string[];
  dev?: string[];
  out: string;
  encoder: string;
  device: DeviceChoice;
}

/** What `train` and `search` share. */
export function addTrainingOptions(command: Command): Command {
  return addDataOptions(command)
    .requiredOption("--train <files...>", "the labelled documents to learn from")
    .option("--dev <files...>", "those that choose the epoch and threshold (default: a tenth of --train)")
    .optionsGroup("Training:")
    .requiredOption("--out <folder>", "where the result goes")
    .option("--encoder <encoder>", "a Hugging Face id or a folder", DEFAULT_ENCODER)
    .option("--epochs <n>", "passes over the data (default: 10)", count)
    .option("--head-learning-rate <rate>", "the peak rate outside the encoder (default: 1e-3)", fraction)
    .option("--batch-tokens <n>", "tokens in one step (default: 256 to 2048, by the size of the set)", count)
    .option("--dropout <share>", "(default: 0.1)", fraction)
    .option("--adapter-rank <n>", "freeze the encoder and train low-rank adapters, which is faster", count)
    .option("--seed <n>", "(default: 1)", count)
    .addOption(deviceOption)
    .optionsGroup("pcnn:")
    .addOption(
      new Option(
        "--features <features>",
        "[CLS] alone, with the entities, or all six vectors (default)",
      ).choices(FEATURES),
    )
    .addOption(new Option("--loss <loss>", "(default: focal)").choices(LOSSES))
    .option("--labelled-pairs-only", "take no unlabelled pair as an example of no relation")
    .option("--ordered-pairs", "tell the model which end is the subject");
}

export async function readTrainingData(options: TrainingOptions) {
  return {
    train: await readDataSets(options.train, options),
    dev: options.dev && (await readDataSets(options.dev, options)),
  };
}

export function lossRatio(text: string): { alpha: number; beta: number } {
  const [, alpha, beta] = /^(\d+(?:\.\d+)?):(\d+(?:\.\d+)?)$/.exec(text) ?? [];
  if (!alpha) throw new InvalidArgumentError("It must be two numbers, such as 3:1.");
  return { alpha: Number(alpha), beta: Number(beta) };
}
