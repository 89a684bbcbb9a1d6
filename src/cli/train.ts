import { Command, Option } from "commander";
import type { DeviceChoice } from "../tensor/chooseDevice.ts";
import type { FitSettings } from "../training/fit.ts";
import { type Format, readDataSet } from "../training/formats/readDataSet.ts";
import { DEFAULT_ENCODER } from "../training/startingModel.ts";
import { train } from "../training/train.ts";
import { count, deviceOption, formatOption, fraction } from "./options.ts";
import { watchTraining } from "./watchTraining.ts";

interface Options extends Partial<FitSettings> {
  encoder: string;
  from?: string;
  format: Format;
  train: string;
  dev: string;
  out: string;
  device: DeviceChoice;
  maxWords?: number;
}

export const trainCommand = new Command("train")
  .description("train a model; run again, an interrupted training resumes")
  .addOption(new Option("--architecture <name>", "the network").choices(["smhs"]).default("smhs"))
  .option("--encoder <encoder>", "a Hugging Face id or a folder", DEFAULT_ENCODER)
  .addOption(
    new Option("--from <model>", "train this model further").conflicts([
      "encoder",
      "architecture",
      "maxWords",
    ]),
  )
  .addOption(formatOption)
  .requiredOption("--train <file>", "the labelled documents to learn from")
  .requiredOption("--dev <file>", "labelled documents that choose the best epoch and the threshold")
  .requiredOption("--out <folder>", "where the model goes")
  .option("--epochs <n>", "passes over the data (default: 10)", count)
  .option(
    "--learning-rate <rate>",
    "the encoder's peak rate (default: 2e-4, or 5e-5 if wider than MiniLM)",
    fraction,
  )
  .option("--head-learning-rate <rate>", "the other layers' peak rate (default: 1e-3)", fraction)
  .option("--batch-tokens <n>", "tokens in one step (default: up to 2048, fewer for a small set)", count)
  .option("--dropout <share>", "(default: 0.1)", fraction)
  .option("--max-words <n>", "the widest mention (default: 12)", count)
  .option("--seed <n>", "(default: 1)", count)
  .addOption(deviceOption)
  .action(async ({ encoder, from, format, maxWords, device, ...options }: Options) => {
    const data = {
      train: await readDataSet(format, options.train),
      dev: await readDataSet(format, options.dev),
    };
    const start = from ? { model: from } : { encoder, network: { maxWords } };
    await watchTraining({ out: options.out, device }, (watchers) =>
      train({ ...options, ...data, start, ...watchers }),
    );
  });
