#!/usr/bin/env node
import { Command } from "commander";
import { PACKAGE } from "../package.ts";
import { annotationsCommand } from "./annotations.ts";
import { doctorCommand } from "./doctor.ts";
import { evaluateCommand } from "./evaluate.ts";
import { exportCommand } from "./export.ts";
import { extractCommand } from "./extract.ts";
import { graphqlCommand } from "./graphql.ts";
import { ingestCommand } from "./ingest.ts";
import { keysCommand } from "./keys.ts";
import { mcpCommand } from "./mcp.ts";
import { modelsCommand } from "./models.ts";
import { reextractCommand } from "./reextract.ts";
import { restoreCommand } from "./restore.ts";
import { retrainCommand } from "./retrain.ts";
import { searchCommand } from "./search.ts";
import { serveCommand } from "./serve.ts";
import { reportError } from "./terminal.ts";
import { trainCommand } from "./train.ts";
import { trainDefaultCommand } from "./trainDefault.ts";
import { workerCommand } from "./worker.ts";

const program = new Command("spangraph").description(PACKAGE.description).version(PACKAGE.version);
const GROUPS = {
  "The graph:": [serveCommand, ingestCommand, extractCommand, graphqlCommand, exportCommand, restoreCommand],
  "Teaching a corpus's model:": [annotationsCommand, retrainCommand, modelsCommand, reextractCommand],
  "Training from files:": [trainCommand, evaluateCommand, searchCommand, trainDefaultCommand],
  "Deploying:": [workerCommand, keysCommand, mcpCommand, doctorCommand],
};
for (const [heading, commands] of Object.entries(GROUPS)) {
  for (const command of commands) program.addCommand(command.helpGroup(heading));
}

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

await program.parseAsync().catch((error: unknown) => {
  const wasInterrupted = error instanceof Error && error.name === "AbortError";
  if (!wasInterrupted) reportError(error);
  process.exitCode = wasInterrupted ? 130 : 1;
});
