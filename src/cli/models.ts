import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command } from "commander";
import type { ModelRecord } from "../jobs/retrainClaim.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { percent } from "../training/modelCard.ts";
import { corpusOption } from "./options.ts";
import { printable } from "./terminal.ts";
import { withDatabase } from "./withService.ts";

type Options = { corpus: string };
const registry = () => import("../graph/models.ts");

export const modelsCommand = new Command("models").description(
  "list, activate, roll back and save the versions of a corpus's model",
);
const subcommand = (name: string, description: string) =>
  modelsCommand.command(name).description(description).addOption(corpusOption);

subcommand("list", "the newest first; * marks the active one").action(({ corpus }: Options) =>
  withDatabase(async (database) => {
    const [{ eachPage }, { modelsOfCorpus }, { requireCorpus }] = await Promise.all([
      import("../graph/queries/Listing.ts"),
      import("../graph/queries/listings.ts"),
      import("../graph/corpora.ts"),
    ]);
    const { model: active } = await requireCorpus(database, corpus);
    for await (const page of eachPage(database, modelsOfCorpus, corpus)) {
      for (const { version, record } of page) {
        const { createdAt, scores, activeScores, comparedWith }: ModelRecord = JSON.parse(record);
        console.log(
          printable(
            `${version === active ? "*" : " "} ${version}  ${createdAt}  F1 ${percent(scores.f1)}, against ${percent(activeScores.f1)} for ${comparedWith}`,
          ),
        );
      }
    }
  }),
);

subcommand("activate", "have later jobs use a version")
  .argument("[version]", "(default: the service's own model)")
  .action((version: string | undefined, { corpus }: Options) =>
    withDatabase(async (database) => (await registry()).activateModel(database, corpus, version ?? null)),
  );

subcommand("roll-back", "go back to the model that was active before").action(({ corpus }: Options) =>
  withDatabase(async (database) => (await registry()).rollBack(database, corpus)),
);

subcommand("save", "write a version as a model folder")
  .argument("<version>")
  .requiredOption("--out <folder>")
  .action((version: string, { corpus, out }: Options & { out: string }) =>
    withDatabase(async (database) => {
      const files = await (await registry()).readModelFiles(database, { corpus, version });
      if (files.size === 0)
        throw new SpangraphError(
          "MODEL_NOT_FOUND",
          `The corpus has no model ${JSON.stringify(version)}; "spangraph models list" shows them.`,
        );
      await mkdir(out, { recursive: true });
      for (const [name, bytes] of files) await writeFile(join(out, name), bytes, { flag: "wx" });
    }),
  );
