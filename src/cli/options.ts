import { InvalidArgumentError, Option } from "commander";
import type { Extractor } from "../extraction/Extractor.ts";
import { type ExtractorOptions, openExtractor } from "../extraction/openExtractor.ts";
import { DEFAULT_MODEL } from "../networks/modelFolder.ts";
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
export const modelOption = new Option(
  "--model <model>",
  "a model's folder, or a shipped model's name",
).default(DEFAULT_MODEL);
export const workersOption = new Option(
  "--workers <n>",
  "extraction threads (default: one for each core)",
).argParser(count);
export const minConfidenceOption = new Option(
  "--min-confidence <p>",
  "leave out less sure facts (default: the model's threshold)",
).argParser(fraction);
export const rootOption = new Option("--root <folder>", "a file's id is its path from this folder").default(
  ".",
);

/** Opens models, says where each runs, and closes them after `work`. */
export async function withExtractors(
  models: readonly ExtractorOptions[],
  work: (...extractors: Extractor[]) => Promise<void>,
): Promise<void> {
  const extractors: Extractor[] = [];
  try {
    for (const options of models) {
      const extractor = await openExtractor(options);
      extractors.push(extractor);
      say(`Model ${extractor.model.version} on ${extractor.device}`);
    }
    await work(...extractors);
  } finally {
    for (const extractor of extractors) await extractor.close();
  }
}
