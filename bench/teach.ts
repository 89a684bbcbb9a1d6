// Labelling, retraining and scoring, through the GraphQL API alone.
import { execFileSync } from "node:child_process";
import pMap from "p-map";
import { type Span, samePlace } from "../src/documents/Span.ts";
import type { Extraction, LabelledDocument, Scores } from "../src/index.ts";
import { scoreExtractions } from "../src/training/scoreExtractions.ts";
import { timed, whole } from "./measures.ts";
import { awaitJob, type Client, peakMegabytes, type Server } from "./server.ts";

export interface Options {
  data: string;
  model?: string;
  dev?: boolean;
  seeds: number;
}

const EXTRACT = `query ($text: String!, $model: String) { extract(text: $text, model: $model, minConfidence: 0) {
  mentions { start end type entity } facts { subject { start end } relation object { start end } confidence } } }`;

/** Exact spans, at the corpus's threshold. */
export async function score(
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

export async function importInto(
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

export async function retrain({ ask, pid }: Server, corpus: string, settings = ""): Promise<string> {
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
