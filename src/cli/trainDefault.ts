import { Command } from "commander";
import type { DeviceChoice } from "../tensor/chooseDevice.ts";
import { trainDefaultModel } from "../training/recipe/defaultRecipe.ts";
import { deviceOption } from "./options.ts";
import { reportSaved, watchTraining } from "./watchTraining.ts";

export const trainDefaultCommand = new Command("train-default")
  .description("rebuild the shipped model from its public data sets")
  .argument(
    "<data>",
    "a folder that holds docred/, re-docred/, knowledgenet/, core/, fire/, fewrel/ and wikipedia/",
  )
  .requiredOption("--out <folder>", "where the model goes")
  .addOption(deviceOption)
  .action(async (data: string, { out, device }: { out: string; device: DeviceChoice }) => {
    reportSaved(
      out,
      await watchTraining(device, (watchers) => trainDefaultModel(data, { ...watchers, out })),
    );
  });
