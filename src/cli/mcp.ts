import { Command } from "commander";
import { withDatabase } from "./withService.ts";

export const mcpCommand = new Command("mcp")
  .description("give an agent read-only search, facts and evidence, by the Model Context Protocol")
  .option("--corpus <names...>", "keep it to these corpora")
  .action(({ corpus }: { corpus?: string[] }) =>
    withDatabase(async (database) => (await import("../mcp/serveMcp.ts")).serveMcp(database, corpus ?? null)),
  );
