import { Command } from "commander";
import type { DeviceChoice } from "../tensor/chooseDevice.ts";
import { trainDefaultModel } from "../training/defaultRecipe.ts";
import { deviceOption } from "./options.ts";
import { watchTraining } from "./watchTraining.ts";

export const trainDefaultCommand = new Command("train-default")
  .description("rebuild the shipped model from its public data sets")
  .argument("<data>", "a folder that holds docred/ and re-docred/")
  .requiredOption("--out <folder>", "where the model goes")
  .addOption(deviceOption)
  .action((data: string, options: { out: string; device: DeviceChoice }) =>
    watchTraining(options, (watchers) => trainDefaultModel(data, watchers)),
  );
