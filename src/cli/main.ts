#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { evaluateCommand } from "./evaluate.ts";
import { extractCommand } from "./extract.ts";
import { ingestCommand } from "./ingest.ts";
import { searchCommand } from "./search.ts";
import { serveCommand } from "./serve.ts";
import { reportError } from "./terminal.ts";
import { trainCommand } from "./train.ts";
import { trainDefaultCommand } from "./trainDefault.ts";

const { version, description } = JSON.parse(
  readFileSync(new URL("../../package.json", import.meta.url), "utf8"),
);
const program = new Command("spangraph").description(description).version(version);
for (const command of [
  serveCommand,
  ingestCommand,
  extractCommand,
  trainCommand,
  trainDefaultCommand,
  searchCommand,
  evaluateCommand,
]) {
  program.addCommand(command);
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
