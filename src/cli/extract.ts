import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { Command } from "commander";
import { pMapIterable } from "p-map";
import { checkText } from "../documents/checkText.ts";
import type { DocumentInput, Reading } from "../documents/DocumentInput.ts";
import { type ReadOptions, readDocuments } from "../documents/readDocuments.ts";
import { decodeText } from "../documents/readTextFile.ts";
import type { Extractor } from "../extraction/Extractor.ts";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import { type PresentedExtraction, presentExtraction } from "../extraction/presentExtraction.ts";
import { displayName } from "../resolution/names.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { addFileOptions, addModelOptions, minConfidenceOption, withExtractor } from "./options.ts";
import { printable, reportFailure, say } from "./terminal.ts";

interface Options extends ExtractorOptions, ReadOptions {
  minConfidence?: number;
  json?: boolean;
}

interface Result extends PresentedExtraction, Pick<DocumentInput, "id" | "title" | "date" | "metadata"> {
  error?: { code: string; message: string };
}

/** A document that fails still gets its line, so that output and input stay in step. */
async function extractOne(reading: Reading, extractor: Extractor, minConfidence: number): Promise<Result> {
  const id = "document" in reading ? reading.document.id : undefined;
  try {
    if ("error" in reading) throw new SpangraphError(reading.error.code, reading.error.message);
    const text = reading.document.text ?? "";
    checkText(text, reading.place);
    const { title, subject = title, date, metadata } = reading.document;
    return {
      id,
      title,
      date,
      metadata,
      ...presentExtraction(text, await extractor.extract(text, { subject }), minConfidence),
    };
  } catch (error) {
    if (!(error instanceof SpangraphError)) throw error;
    reportFailure(error);
    return {
      id,
      model: extractor.model.version,
      mentions: [],
      facts: [],
      error: { code: error.code, message: error.message },
    };
  }
}

function describe({ id, mentions, facts }: Result): string {
  const lines = facts.map(
    ({ subject, relation, object, confidence }) =>
      `  ${confidence.toFixed(2)}  ${displayName(subject.text)} (${subject.type})  ${relation}  ${displayName(object.text)} (${object.type})`,
  );
  return printable(
    [`${id ? `${id}: ` : ""}mentions ${mentions.length}, facts ${facts.length}`, ...lines].join("\n"),
  );
}

export const extractCommand = addModelOptions(addFileOptions(new Command("extract")))
  .description("print the facts in some text, with no database")
  .argument("[paths...]", "files or folders (default: standard input)")
  .option("--json", "print one JSON object a line, a line for each document")
  .addOption(minConfidenceOption)
  .action((paths: string[], options: Options) =>
    withExtractor(options, async (extractor) => {
      const readings =
        paths.length > 0
          ? readDocuments(paths, { ...options, onSkip: (path) => say(`Skipped ${path}`) })
          : [{ place: "Standard input", document: { text: decodeText(await buffer(process.stdin)) } }];
      const { minConfidence = extractor.model.threshold } = options;
      const results = pMapIterable(readings, (reading) => extractOne(reading, extractor, minConfidence), {
        concurrency: extractor.concurrency,
      });
      for await (const result of results) {
        if (!process.stdout.writable) break;
        const isFlushed = process.stdout.write(
          `${options.json ? JSON.stringify(result) : describe(result)}\n`,
        );
        if (!isFlushed && process.stdout.writable) await once(process.stdout, "drain").catch(() => {});
      }
    }),
  );
