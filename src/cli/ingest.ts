import { Command } from "commander";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import type { IngestOptions } from "./ingestPaths.ts";
import { addFileOptions, addModelOptions } from "./options.ts";
import { interruption } from "./terminal.ts";
import { withService } from "./withService.ts";

export const ingestCommand = addModelOptions(addFileOptions(new Command("ingest")))
  .description("add files to a corpus; a file that is already there is replaced")
  .argument("<paths...>", "files or folders")
  .requiredOption("--corpus <name>", "the corpus, which is created if it is new")
  .option("--prune", "delete the corpus's documents that these paths do not hold")
  .action(async (paths: string[], options: ExtractorOptions & IngestOptions) => {
    const { ingestPaths } = await import("./ingestPaths.ts");
    await withService({ ...options, kinds: ["INGEST"] }, async (service) => {
      if ((await ingestPaths(service, paths, options, interruption())) > 0) process.exitCode = 1;
    });
  });
