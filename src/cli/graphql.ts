import { text } from "node:stream/consumers";
import { Command } from "commander";
import { z } from "zod";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import { parseJson } from "../parseJson.ts";
import { addModelOptions } from "./options.ts";
import { interruption, reportError } from "./terminal.ts";
import { withService } from "./withService.ts";

export const graphqlCommand = addModelOptions(new Command("graphql"))
  .description("run one query or mutation of the API, with no server")
  .argument("[operation]", "(default: standard input)")
  .option("--variables <json>", "its variables", "{}")
  .action(async (operation: string | undefined, options: ExtractorOptions & { variables: string }) => {
    const variables = parseJson(
      z.record(z.string(), z.unknown()),
      options.variables,
      "BAD_REQUEST",
      "--variables",
    );
    const source = operation ?? (await text(process.stdin));
    const { runOperation } = await import("../api/runOperation.ts");
    await withService({ ...options, kinds: [] }, async (service) => {
      const result = await runOperation(service, source, variables, interruption(), reportError);
      console.log(JSON.stringify(result, null, 2));
      if (result.errors) process.exitCode = 1;
    });
  });
