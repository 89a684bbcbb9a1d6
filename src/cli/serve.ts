import { once } from "node:events";
import { Command, Option } from "commander";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import type { IngestOptions } from "./ingestPaths.ts";
import { deviceOption, modelOption, port, rootOption, withExtractors, workersOption } from "./options.ts";
import { interruption, reportError } from "./terminal.ts";
import { welcome } from "./welcome.ts";

interface Options extends ExtractorOptions, IngestOptions {
  host: string;
  port: number;
  classifier: string[];
}

export const serveCommand = new Command("serve")
  .description("serve the GraphQL API, and ingest any paths given")
  .argument("[paths...]", "text or .jsonl files, or folders")
  .option("--corpus <name>", "the corpus for those paths", "default")
  .addOption(
    new Option("--port <n>", "0 takes any free port").env("SPANGRAPH_PORT").default(4000).argParser(port),
  )
  .option("--host <address>", "any but a loopback address needs SPANGRAPH_API_KEY", "127.0.0.1")
  .addOption(rootOption)
  .addOption(modelOption)
  .option(
    "--classifier <folder>",
    "a pcnn model for classifyRelation; may be repeated",
    (folder, others: string[]) => [...others, folder],
    [],
  )
  .addOption(deviceOption)
  .addOption(workersOption)
  .action(async (paths: string[], options: Options) => {
    // Loaded here, so that the other commands do not wait for the server's libraries.
    const [{ checkAddress, startApi }, { reportServiceError, withService }, { ingestPaths }] =
      await Promise.all([
        import("../api/startApi.ts"),
        import("./withService.ts"),
        import("./ingestPaths.ts"),
      ]);
    const settings = { ...options, apiKey: process.env.SPANGRAPH_API_KEY, onError: reportServiceError };
    checkAddress(settings);

    const pcnnModels = options.classifier.map((model) => ({ ...options, model }));
    await withExtractors(pcnnModels, (...classifiers) =>
      withService(options, async (service, local) => {
        const api = await startApi(service, { ...settings, classifiers });
        const signal = interruption();
        const stopped = once(signal, "abort");
        if (paths.length > 0) {
          await ingestPaths(service, paths, options, signal).catch(
            (error) => signal.aborted || reportError(error),
          );
        }
        if (!signal.aborted) console.log(welcome(api.url, options.corpus, Boolean(settings.apiKey), local));
        await stopped;
        await api.close();
      }),
    );
  });
