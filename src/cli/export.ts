import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { Command, Option } from "commander";
import { EXPORT_FORMATS, type ExportFormat } from "../exchange/formats.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { corpusOption } from "./options.ts";
import { withDatabase } from "./withService.ts";

/** The file appears only once it is whole. */
async function save(parts: AsyncIterable<string>, path: string): Promise<void> {
  const partial = `${path}.partial`;
  try {
    await pipeline(parts, createWriteStream(partial));
    await rename(partial, path);
  } catch (cause) {
    await rm(partial, { force: true });
    throw cause instanceof SpangraphError
      ? cause
      : new SpangraphError("FILE_UNWRITABLE", `Could not write ${path} (${(cause as Error).message}).`, {
          cause,
        });
  }
}

export const exportCommand = new Command("export")
  .description("write a corpus's graph, or a dump that can be restored")
  .addOption(corpusOption)
  .addOption(new Option("--format <format>").choices(Object.keys(EXPORT_FORMATS)).default("jsonl"))
  .option("--out <file>", "(default: standard output)")
  .action(({ corpus, format, out }: { corpus: string; format: ExportFormat; out?: string }) =>
    withDatabase(async (database) => {
      const parts = await (await import("../exchange/exportCorpus.ts")).exportCorpus(
        database,
        corpus,
        format,
      );
      if (out) return save(parts, out);
      await pipeline(parts, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== "EPIPE") throw error;
      });
    }),
  );
