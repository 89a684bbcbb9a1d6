import { open } from "node:fs/promises";
import { Command } from "commander";
import { SpangraphError } from "../SpangraphError.ts";
import { withDatabase } from "./withService.ts";

export const restoreCommand = new Command("restore")
  .description("bring back a corpus from a dump, with its annotations and models")
  .argument("<file>", 'from "export --format dump"')
  .action(async (path: string) => {
    const file = await open(path).catch((cause: Error) => {
      throw new SpangraphError("FILE_UNREADABLE", `Could not read ${path} (${cause.message}).`, { cause });
    });
    await withDatabase(async (database) => {
      const { restore } = await import("../exchange/restore.ts");
      const { corpus, documents } = await restore(database, file.readLines(), path);
      console.log(`Corpus ${JSON.stringify(corpus)}: ${documents} restored`);
    }).finally(() => file.close());
  });
