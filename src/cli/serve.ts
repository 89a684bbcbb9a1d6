import { once } from "node:events";
import { Command, InvalidArgumentError, Option } from "commander";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import { SHIPPED_CLASSIFIER } from "../networks/modelFolder.ts";
import type { IngestOptions } from "./ingestPaths.ts";
import { logLevelOption, openLog } from "./log.ts";
import { addFileOptions, addModelOptions, count, port } from "./options.ts";
import { interruption, reportError } from "./terminal.ts";
import { welcome } from "./welcome.ts";
import { withService } from "./withService.ts";

interface Options extends ExtractorOptions, IngestOptions {
  host: string;
  port: number;
  classifier: string[];
  allowOrigin: string[];
  maxQueue?: number;
  logLevel?: string;
}

function addOrigins(text: string, others: string[]): string[] {
  const origins = text
    .split(",")
    .filter(Boolean)
    .map((each) => URL.parse(each.trim())?.origin ?? "null");
  if (origins.includes("null"))
    throw new InvalidArgumentError("It must be an origin, such as http://localhost:5173.");
  return [...others, ...origins];
}

export const serveCommand = addModelOptions(addFileOptions(new Command("serve")))
  .description("serve the GraphQL API and the studio, and ingest any paths given")
  .argument("[paths...]", "files or folders")
  .option("--corpus <name>", "the corpus for those paths", "default")
  .addOption(
    new Option("--port <n>", "0 takes any free port").env("SPANGRAPH_PORT").default(4000).argParser(port),
  )
  .option("--host <address>", "any but a loopback address needs API keys", "127.0.0.1")
  .addOption(
    new Option("--allow-origin <origin>", "a web page that may use the API; may be repeated")
      .env("SPANGRAPH_ALLOW_ORIGIN")
      .default([])
      .argParser(addOrigins),
  )
  .option("--max-queue <n>", "the most documents that may wait (default: a million)", count)
  .option(
    "--classifier <folder>",
    "a pcnn model for classifyRelation; may be repeated",
    (folder, others: string[]) => [...others, folder],
    [],
  )
  .addOption(logLevelOption)
  .action(async (paths: string[], options: Options) => {
    const [{ startApi }, { ingestPaths }, { log, onError }] = await Promise.all([
      import("../api/startApi.ts"),
      import("./ingestPaths.ts"),
      openLog(options.logLevel),
    ]);
    await withService({ ...options, onError }, async (service, local) => {
      const classifiers = await Promise.all(
        [...options.classifier, SHIPPED_CLASSIFIER].map(service.extractor.withModel),
      );
      const api = await startApi(service, {
        ...options,
        apiKey: process.env.SPANGRAPH_API_KEY,
        neo4jBrowserUrl: local?.browserUrl,
        classifiers,
        log,
        onError,
      });
      const signal = interruption();
      const stopped = once(signal, "abort");
      if (paths.length > 0)
        await ingestPaths(service, paths, options, signal).catch(
          (error) => signal.aborted || reportError(error),
        );
      if (!signal.aborted) console.log(welcome(api.url, options.corpus, api.hasKeys, local));
      await stopped;
      log.info("stopping");
      await api.close();
    });
  });
