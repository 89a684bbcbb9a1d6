import { Command } from "commander";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import type { IngestOptions } from "./ingestPaths.ts";
import { deviceOption, modelOption, rootOption, workersOption } from "./options.ts";
import { interruption } from "./terminal.ts";

export const ingestCommand = new Command("ingest")
  .description("add files to a corpus; a file that is already there is replaced")
  .argument("<paths...>", "text or .jsonl files, or folders")
  .requiredOption("--corpus <name>", "the corpus, which is created if it is new")
  .addOption(rootOption)
  .addOption(modelOption)
  .addOption(deviceOption)
  .addOption(workersOption)
  .action(async (paths: string[], options: ExtractorOptions & IngestOptions) => {
    // Loaded here, so that commands without a database do not wait for its driver.
    const [{ withService }, { ingestPaths }] = await Promise.all([
      import("./withService.ts"),
      import("./ingestPaths.ts"),
    ]);
    await withService(options, async (service) => {
      if ((await ingestPaths(service, paths, options, interruption())) > 0) process.exitCode = 1;
    });
  });
