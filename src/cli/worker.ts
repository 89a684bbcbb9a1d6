import { once } from "node:events";
import { Command } from "commander";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import { logLevelOption, openLog } from "./log.ts";
import { addModelOptions } from "./options.ts";
import { interruption } from "./terminal.ts";
import { withService } from "./withService.ts";

export const workerCommand = addModelOptions(new Command("worker"))
  .description("work on the queue of the database at NEO4J_URI, with no API")
  .addOption(logLevelOption)
  .action(async (options: ExtractorOptions & { logLevel?: string }) => {
    const { log, onError } = await openLog(options.logLevel);
    await withService({ ...options, onError }, async () => {
      const stopped = once(interruption(), "abort");
      console.log("Working. Ctrl-C stops it.");
      await stopped;
      log.info("stopping");
    });
  });
