import { Command } from "commander";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import { addModelOptions, corpusOption } from "./options.ts";
import { interruption } from "./terminal.ts";
import { withService } from "./withService.ts";

export const reextractCommand = addModelOptions(new Command("reextract"))
  .description("read a corpus's documents again with its active model")
  .addOption(corpusOption)
  .action(async (options: ExtractorOptions & { corpus: string }) => {
    const [{ followJobs }, { countItems }, { changesOfJob }] = await Promise.all([
      import("./followJobs.ts"),
      import("../graph/queries/Listing.ts"),
      import("../graph/queries/listings.ts"),
    ]);
    await withService({ ...options, kinds: ["REEXTRACT"] }, async ({ database, reextract }) => {
      const { id } = await reextract(options.corpus);
      const [job] = await followJobs(database, [id], interruption());
      const [gained, lost] = await Promise.all(
        (["+", "-"] as const).map((sign) => countItems(database, changesOfJob(sign), [id])),
      );
      console.log(
        `${job?.ingested} read again, ${job?.unchanged} unchanged: ${gained} facts gained, ${lost} lost`,
      );
      if (job?.failed) process.exitCode = 1;
    });
  });
