import { Command } from "commander";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import { evaluate } from "../training/evaluate.ts";
import { scoreTable } from "../training/modelCard.ts";
import { addModelOptions, minConfidenceOption, withExtractor } from "./options.ts";
import { printable, progressBar } from "./terminal.ts";
import { addDataOptions, type DataOptions, readDataSets } from "./trainingOptions.ts";

interface Options extends ExtractorOptions, DataOptions {
  minConfidence?: number;
  json?: boolean;
}

export const evaluateCommand = addModelOptions(addDataOptions(new Command("evaluate")))
  .description("score a model on labelled documents")
  .argument("<files...>", "the labelled documents")
  .option("--json", "print the scores as JSON, from 0 to 1")
  .addOption(minConfidenceOption)
  .action(async (files: string[], options: Options) => {
    const documents = await readDataSets(files, options);
    await withExtractor(options, async (extractor) => {
      const bar = progressBar();
      const onProgress = (done: number) =>
        bar.update(done, documents.length, `${done}/${documents.length} documents`);
      const scores = await evaluate(extractor, documents, { ...options, onProgress }).finally(bar.stop);
      console.log(options.json ? JSON.stringify(scores) : printable(scoreTable(scores)));
    });
  });
