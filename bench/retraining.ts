import { join } from "node:path";
import { Argument, program } from "commander";
import { readTextFile } from "../src/documents/readTextFile.ts";
import { type LabelledDocument, readDataSet, type Scores } from "../src/index.ts";
import { seededRandom, shuffled } from "../src/tensor/random.ts";
import { joinTokens } from "../src/training/formats/joinTokens.ts";
import { percent } from "../src/training/modelCard.ts";
import { reviewQueue } from "./reviewQueue.ts";
import { type Server, withServer } from "./server.ts";
import { importInto, type Options, retrain, score } from "./teach.ts";

const describe = ({ f1, precision, recall }: Pick<Scores, "f1" | "precision" | "recall">) =>
  `F1 ${percent(f1)} (precision ${percent(precision)}, recall ${percent(recall)})`;

async function ownOntology(server: Server, { data, dev }: Options): Promise<void> {
  const read = (part: string) => readDataSet("conll04", join(data, `conll04/conll04_${part}.json`));
  console.log("CoNLL04's ontology, from 200 sentences");
  await importInto(server.ask, "conll04", shuffled(await read("train"), seededRandom(1)).slice(0, 200));
  console.log(
    `  ${describe(await score(server.ask, "conll04", await retrain(server, "conll04"), await read(dev ? "dev" : "test")))}`,
  );
}

async function revised(data: string, dev?: boolean) {
  return dev
    ? (await readDataSet("docred", join(data, "re-docred/dev_revised.json.gz"))).slice(400)
    : readDataSet("docred", join(data, "re-docred/test_revised_first250.json.gz"));
}

/** FewRel's "architect", which the default model has never seen. Each sentence has one labelled pair. */
async function newRelation(server: Server, { data, dev }: Options): Promise<void> {
  const { ask } = server;
  const records: { tokens: string[]; h: [string, string, number[][]]; t: [string, string, number[][]] }[] =
    JSON.parse(await readTextFile(join(data, "fewrel/fewrel_wiki_merged.json.gz"))).P84;
  const sentences = records.map(({ tokens, h, t }): LabelledDocument => {
    const { text, place } = joinTokens(tokens);
    const entities = [h, t].map(([, , [at = []]], index) => ({
      type: index === 0 ? "Location" : "Person",
      mentions: [place(at[0]!, at.at(-1)! + 1)!],
    }));
    return {
      text,
      entities,
      facts: [{ subject: 0, relation: "ARCHITECT", object: 1 }],
      typeWeights: { Location: 0, Person: 0 },
    };
  });
  console.log("One new relation, from 50 sentences");
  await importInto(ask, "architects", sentences.slice(0, 50), "extendOntology: true");
  const version = await retrain(server, "architects");
  const unseen = dev ? sentences.slice(50, 200) : sentences.slice(200, 400);
  console.log(
    `  ARCHITECT in unseen sentences: ${describe((await score(ask, "architects", version, unseen)).byRelation.ARCHITECT!)}`,
  );
  const articles = await revised(data, dev);
  for (const model of [null, version])
    console.log(
      `  Re-DocRED ${model ? "after" : "before"}: ${describe(await score(ask, "architects", model, articles))}`,
    );
}

const PARTS = {
  ontology: ownOntology,
  relation: newRelation,
  "fact-reviews": reviewQueue("FACT"),
  "passage-reviews": reviewQueue("PASSAGE"),
};

program
  .addArgument(new Argument("[parts...]").choices(Object.keys(PARTS)))
  .option("--data <folder>", "the public data sets", "../shared/data")
  .option("--model <model>", "the model to start from")
  .option("--dev", "score on tuning data, and leave the test data alone")
  .option("--seeds <n>", "for the review queue", Number, 3)
  .action((parts: string[], options: Options) =>
    withServer(options, async (server) => {
      for (const [name, run] of Object.entries(PARTS))
        if (parts.length === 0 || parts.includes(name)) await run(server, options);
    }),
  );
await program.parseAsync();
