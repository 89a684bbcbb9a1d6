import { Command, Option } from "commander";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import type { RetrainSettings } from "../jobs/planRetraining.ts";
import type { ModelRecord } from "../jobs/retrainClaim.ts";
import { ARCHITECTURES } from "../networks/Model.ts";
import { percent } from "../training/modelCard.ts";
import { addModelOptions, corpusOption, count } from "./options.ts";
import { interruption, printable } from "./terminal.ts";
import { withService } from "./withService.ts";

function comparison({ scores, activeScores }: ModelRecord): string {
  const rows = Object.entries(scores.byRelation).map(
    ([relation, { f1, gold }]) =>
      `| ${relation} | ${percent(f1)} | ${percent(activeScores.byRelation[relation]?.f1 ?? 0)} | ${gold} |`,
  );
  return [
    "| Held-out F1 | New | Before | Gold |",
    "|---|---|---|---|",
    `| **All** | ${percent(scores.f1)} | ${percent(activeScores.f1)} | ${scores.gold} |`,
    ...rows,
  ].join("\n");
}

export const retrainCommand = addModelOptions(new Command("retrain"))
  .description("train a new version of a corpus's model on its annotations")
  .addOption(corpusOption)
  .addOption(
    new Option("--architecture <name>", "(default: that of the corpus's model)").choices(ARCHITECTURES),
  )
  .option("--encoder <encoder>", "start from this bare encoder: a Hugging Face id or a folder")
  .option("--epochs <n>", "passes over the data (default: by its size)", count)
  .option("--seed <n>", "(default: 1)", count)
  .addOption(
    new Option("--activate <when>", "whether later jobs use it")
      .choices(["if-better", "always", "never"])
      .default("if-better"),
  )
  .action(
    async (
      options: ExtractorOptions & Omit<RetrainSettings, "activate"> & { corpus: string; activate: string },
    ) => {
      const [{ followJobs }, { findRegistered }, { requireCorpus }, { trainingOf }] = await Promise.all([
        import("./followJobs.ts"),
        import("../graph/models.ts"),
        import("../graph/corpora.ts"),
        import("../jobs/watchJob.ts"),
      ]);
      const { corpus, architecture, encoder, epochs, seed } = options;
      const activate = options.activate.toUpperCase().replace("-", "_") as RetrainSettings["activate"];
      await withService({ ...options, kinds: ["RETRAIN"] }, async ({ database, retrain }) => {
        const { id } = await retrain(corpus, { architecture, encoder, epochs, seed, activate });
        const version = (await followJobs(database, [id], interruption())).map(trainingOf)[0]?.version;
        const [model] = version ? await findRegistered(database, version, corpus) : [];
        if (!model) {
          process.exitCode = 1;
          return;
        }
        const isActive = (await requireCorpus(database, corpus)).model === version;
        console.log(
          printable(
            `${comparison(JSON.parse(model.record))}\n\n${version} is ${isActive ? "active" : "registered, and not active"}.`,
          ),
        );
      });
    },
  );
