import { type Command, InvalidArgumentError, Option } from "commander";
import { DATE_ORDERS } from "../documents/isoDate.ts";
import type { Extractor } from "../extraction/Extractor.ts";
import { type ExtractorOptions, openExtractor } from "../extraction/openExtractor.ts";
import { DEFAULT_MODEL, SHIPPED_CLASSIFIER } from "../networks/modelFolder.ts";
import { DEVICES } from "../tensor/session.ts";
import { say } from "./terminal.ts";

function numberParser(isValid: (value: number) => boolean, expected: string) {
  return (text: string): number => {
    if (text.trim() === "" || !isValid(Number(text)))
      throw new InvalidArgumentError(`It must be ${expected}.`);
    return Number(text);
  };
}

export const count = numberParser(
  (value) => Number.isSafeInteger(value) && value > 0,
  "a whole number from 1",
);
export const fraction = numberParser((value) => value >= 0 && value <= 1, "a number from 0 to 1");
export const port = numberParser(
  (value) => Number.isInteger(value) && value >= 0 && value < 65_536,
  "from 0 to 65535",
);

export const deviceOption = new Option("--device <device>", "where the network runs")
  .choices(["auto", ...DEVICES])
  .default("auto");
const modelOption = new Option("--model <model>", "a model's folder, or a shipped model's name").default(
  DEFAULT_MODEL,
);
const workersOption = new Option(
  "--workers <n>",
  "extraction threads (default: one for each core)",
).argParser(count);
export const minConfidenceOption = new Option(
  "--min-confidence <p>",
  "leave out less sure facts (default: the model's threshold)",
).argParser(fraction);
export const corpusOption = new Option("--corpus <name>").makeOptionMandatory();

export const addModelOptions = (command: Command) =>
  command
    .optionsGroup("Model:")
    .addOption(modelOption)
    .addOption(
      new Option("--second-opinion [model]", "have a pcnn model judge the unsure facts again").preset(
        SHIPPED_CLASSIFIER,
      ),
    )
    .addOption(deviceOption)
    .addOption(workersOption)
    .optionsGroup("Options:");

export function addFileOptions(command: Command): Command {
  command.optionsGroup("Files:").option("--root <folder>", "a file's id is its path from this folder", ".");
  for (const part of ["text", "id", "title", "date"])
    command.option(`--${part}-column <name>`, `in a table, the column of each row's ${part}`);
  return command
    .addOption(new Option("--date-order <order>", "for dates such as 01/02/2024").choices(DATE_ORDERS))
    .optionsGroup("Options:");
}

/** Opens a model, says where it runs, and closes it after `work`. */
export async function withExtractor(
  options: ExtractorOptions,
  work: (extractor: Extractor) => Promise<void>,
): Promise<void> {
  const extractor = await openExtractor(options);
  say(`Model ${extractor.model.version} on ${extractor.device}`);
  await work(extractor).finally(extractor.close);
}
