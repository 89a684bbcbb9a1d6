import { Command } from "commander";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import { evaluate } from "../training/evaluate.ts";
import { type Format, readDataSet } from "../training/formats/readDataSet.ts";
import { scoreTable } from "../training/modelCard.ts";
import {
  deviceOption,
  formatOption,
  minConfidenceOption,
  modelOption,
  withExtractor,
  workersOption,
} from "./options.ts";
import { printable, progressBar } from "./terminal.ts";

interface Options extends ExtractorOptions {
  format: Format;
  minConfidence?: number;
  json?: boolean;
}

export const evaluateCommand = new Command("evaluate")
  .description("score a model on labelled documents, from their raw text")
  .argument("<file>", "the labelled documents")
  .addOption(formatOption)
  .option("--json", "print the scores as JSON, from 0 to 1")
  .addOption(minConfidenceOption)
  .addOption(modelOption)
  .addOption(deviceOption)
  .addOption(workersOption)
  .action(async (file: string, options: Options) => {
    const documents = await readDataSet(options.format, file);
    await withExtractor(options, async (extractor) => {
      const bar = progressBar();
      const onProgress = (done: number) =>
        bar.update(done, documents.length, `${done}/${documents.length} documents`);
      const scores = await evaluate(extractor, documents, { ...options, onProgress }).finally(bar.stop);
      console.log(options.json ? JSON.stringify(scores) : printable(scoreTable(scores)));
    });
  });
