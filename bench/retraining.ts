// Retraining from annotations, through the GraphQL API alone.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Argument, program } from "commander";
import pMap from "p-map";
import { readTextFile } from "../src/documents/readTextFile.ts";
import { overlap, type Span, samePlace } from "../src/documents/Span.ts";
import { type Extraction, type LabelledDocument, readDataSet, type Scores } from "../src/index.ts";
import { seededRandom, shuffled } from "../src/tensor/random.ts";
import { joinTokens } from "../src/training/formats/joinTokens.ts";
import { percent } from "../src/training/modelCard.ts";
import { scoreExtractions } from "../src/training/scoreExtractions.ts";
import { timed, whole } from "./measures.ts";
import { awaitJob, type Client, peakMegabytes, type Server, withServer } from "./server.ts";

interface Options {
  data: string;
  model?: string;
  dev?: boolean;
  seeds: number;
}

const EXTRACT = `query ($text: String!, $model: String) { extract(text: $text, model: $model, minConfidence: 0) {
  mentions { start end type entity } facts { subject { start end } relation object { start end } confidence } } }`;

/** Exact spans, at the corpus's threshold. */
async function score(
  ask: Client,
  corpus: string,
  model: string | null,
  documents: LabelledDocument[],
): Promise<Scores> {
  const { ontology, threshold } = (
    await ask(
      "query ($corpus: String!) { corpus(name: $corpus) { threshold ontology { relations { name symmetric } } } }",
      { corpus },
    )
  ).corpus;
  async function extract({ text }: LabelledDocument): Promise<Extraction> {
    const { mentions, facts } = (await ask(EXTRACT, { text, model })).extract;
    const indexOf = (end: Span) => mentions.findIndex((mention: Span) => samePlace(mention, end));
    return {
      mentions,
      facts: facts.map((fact: { subject: Span; object: Span }) => ({
        ...fact,
        subject: indexOf(fact.subject),
        object: indexOf(fact.object),
      })),
    } as Extraction;
  }
  return scoreExtractions(documents, await pMap(documents, extract, { concurrency: 4 }), ontology, threshold);
}

async function importInto(
  ask: Client,
  corpus: string,
  documents: LabelledDocument[],
  more = "",
): Promise<void> {
  const files = [
    { name: "labels.jsonl", content: documents.map((document) => JSON.stringify(document)).join("\n") },
  ];
  const mutation = `mutation ($corpus: String!, $files: [DataFileInput!]!) { importAnnotations(corpus: $corpus, format: SPANGRAPH, files: $files, ${more}) { job { id } } }`;
  await awaitJob(ask, (await ask(mutation, { corpus, files })).importAnnotations.job.id);
}

async function retrain({ ask, pid }: Server, corpus: string, settings = ""): Promise<string> {
  let trainer = 0;
  async function measure(): Promise<void> {
    const line = execFileSync("ps", ["-eww", "-o", "ppid=,rss=,args="], { encoding: "utf8" })
      .split("\n")
      .find((each) => Number.parseInt(each, 10) === pid && each.includes("trainerProcess"));
    trainer = Math.max(trainer, Number(line?.trim().split(/\s+/)[1] ?? 0) / 1024);
    await new Promise((resolve) => setTimeout(resolve, 900));
  }
  const { id } = (
    await ask(`mutation ($corpus: String!) { retrain(input: {corpus: $corpus, ${settings}}) { id } }`, {
      corpus,
    })
  ).retrain;
  const { result, seconds } = await timed(() =>
    awaitJob(ask, id, "training { isBetter model { version } }", measure),
  );
  console.log(
    `  Retrained in ${whole(seconds)} s; ${result.training.isBetter ? "activated" : "not activated"}; the trainer took ${whole(trainer)} MB and the service ${whole(peakMegabytes(pid))} MB`,
  );
  return result.training.model.version;
}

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

const REVIEWS = 200;
const SCHEME = {
  Peop: "Person",
  Org: "Organization",
  Loc: "Location",
  Other: "Misc",
  Work_For: "EMPLOYER",
  OrgBased_In: "HEADQUARTERS_LOCATION",
  Located_In: "LOCATED_IN",
  Live_In: "RESIDENCE",
};

/** CoNLL04's news, with the four relations that the default model has too. A reviewer answers from the gold labels. */
async function reviewQueue(server: Server, { data, dev, seeds }: Options): Promise<void> {
  const { ask } = server;
  const renamed = (name: string) => SCHEME[name as keyof typeof SCHEME];
  const read = async (part: string) =>
    (await readDataSet("conll04", join(data, `conll04/conll04_${part}.json`))).map((document) => ({
      ...document,
      entities: document.entities.map((entity) => ({ ...entity, type: renamed(entity.type) })),
      facts: document.facts.flatMap((fact) =>
        renamed(fact.relation) ? [{ ...fact, relation: renamed(fact.relation) }] : [],
      ),
    }));
  const [all, unseen] = [await read("train"), await read(dev ? "dev" : "test")];
  const STATEMENT = "id relation subject { start end } object { start end } document { id }";
  type Statement = { id: string; relation: string; subject: Span; object: Span; document: { id: string } };

  for (let seed = 1; seed <= seeds; seed++) {
    const random = seededRandom(seed);
    const pool = shuffled(all, random).slice(0, 600);
    for (const way of ["queue", "random"]) {
      const corpus = `${way} ${seed}`;
      const ontology = {
        relations: Object.values(SCHEME)
          .slice(4)
          .map((name) => ({ name })),
      };
      await ask(
        "mutation ($corpus: String!, $ontology: OntologyInput) { updateCorpus(corpus: $corpus, ontology: $ontology) { name } }",
        { corpus, ontology },
      );
      const input = { corpus, documents: pool.map(({ text }, id) => ({ id, text })) };
      await awaitJob(
        ask,
        (await ask("mutation ($input: IngestCorpusInput!) { ingestCorpus(input: $input) { id } }", { input }))
          .ingestCorpus.id,
      );

      async function review({ id, relation, subject, object, document }: Statement): Promise<void> {
        const { entities, facts } = pool[Number(document.id)]!;
        const isAt = (entity: number, span: Span) => overlap(entities[entity]!.mentions[0]!, span);
        const isTrue = facts.some(
          (fact) => fact.relation === relation && isAt(fact.subject, subject) && isAt(fact.object, object),
        );
        await ask(
          `mutation ($corpus: String!, $id: ID!) { ${isTrue ? "accept" : "reject"}Evidence(corpus: $corpus, id: $id) { id } }`,
          { corpus, id },
        );
      }
      if (way === "queue") {
        for (let done = 0; done < REVIEWS; done += 50) {
          const { nextReviews } = await ask(
            `mutation ($corpus: String!) { nextReviews(corpus: $corpus, limit: 50) { statements { ${STATEMENT} } } }`,
            { corpus },
          );
          for (const { statements } of nextReviews) await review(statements[0]);
        }
      } else {
        const { documents } = await ask(
          `query ($corpus: String!) { documents(corpus: $corpus, first: 1000) { nodes { evidence(minConfidence: 0) { nodes { ${STATEMENT} } } } } }`,
          { corpus },
        );
        const statements: Statement[] = documents.nodes.flatMap(
          ({ evidence }: { evidence: { nodes: Statement[] } }) => evidence.nodes,
        );
        for (const statement of shuffled(statements, random).slice(0, REVIEWS)) await review(statement);
      }

      const ofScheme = async (model: string | null) => {
        const rates = Object.entries((await score(ask, corpus, model, unseen)).byRelation)
          .filter(([name]) => Object.values(SCHEME).includes(name))
          .map(([, own]) => own);
        return percent(
          rates.reduce((total, { f1, gold }) => total + f1 * gold, 0) /
            rates.reduce((total, { gold }) => total + gold, 0),
        );
      };
      if (seed === 1 && way === "queue")
        console.log(`${REVIEWS} reviews. Before them: F1 ${await ofScheme(null)}`);
      console.log(
        `  Seed ${seed}, ${way}: F1 ${await ofScheme(await retrain(server, corpus, `seed: ${seed}`))}`,
      );
    }
  }
}

const PARTS = { ontology: ownOntology, relation: newRelation, queue: reviewQueue };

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
