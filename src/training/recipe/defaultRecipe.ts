import { join } from "node:path";
import { openExtractor } from "../../extraction/openExtractor.ts";
import { readDataSet } from "../formats/readDataSet.ts";
import { DEFAULT_ENCODER } from "../startingModel.ts";
import { type TrainingRecord, type TrainOptions, trainOnce } from "../train.ts";
import { WIKIDATA_RELATIONS } from "../wikidataRelations.ts";
import { trainClassifier } from "./classifierRecipe.ts";
import { finishModel } from "./finishModel.ts";
import { mixedStage } from "./mixedStage.ts";
import { sentenceExcerpts } from "./sentenceExcerpts.ts";

/** Of Re-DocRED's 500 dev documents; the rest are for tuning. */
const REVISED_FOR_TRAINING = 400;
/** About two in three of DocRED's facts were never labelled. */
const DOCRED_NEGATIVE_WEIGHT = 0.15;

/** A short sentence has fewer facts to miss. */
const SENTENCE_NEGATIVE_WEIGHT = 0.5;
const SENTENCES_PER_RELATION = 70;

const LIKENESSES = {
  relations: new Map([
    ["CHIEF_EXECUTIVE_OFFICER", "CHAIRPERSON"],
    ["ACQUIRED_BY", "OWNED_BY"],
    ["COMPETITOR_OF", "SISTER_CITY"],
  ]),
};

export type RecipeOptions = Pick<
  TrainOptions,
  "out" | "device" | "signal" | "onLabels" | "onProgress" | "onEpoch"
>;

/** Builds the shipped model from the folder of its public data sets. Run again, it resumes. */
export async function trainDefaultModel(data: string, options: RecipeOptions): Promise<TrainingRecord> {
  const revised = await readDataSet("docred", join(data, "re-docred/dev_revised.json.gz"));
  const titles = new Set(revised.map(({ title }) => title));
  const partial = (await readDataSet("docred", join(data, "docred/train_annotated.json.gz")))
    .filter(({ title }) => !titles.has(title))
    .map((document) => ({ ...document, negativeWeight: DOCRED_NEGATIVE_WEIGHT }));
  const complete = revised.slice(0, REVISED_FOR_TRAINING);
  const shared = { ...options, batchTokens: 2048, dev: revised.slice(REVISED_FOR_TRAINING) };

  const [first, second, third, fourth] = ["first", "second", "third", "fourth"].map(
    (stage) => `${options.out}-${stage}-stage`,
  ) as [string, string, string, string];
  await trainOnce({
    ...shared,
    out: first,
    start: { encoder: DEFAULT_ENCODER },
    train: [...partial, ...complete],
    epochs: 5,
  });
  const gentle = { ...shared, learningRate: 8e-5, headLearningRate: 4e-4, threshold: 0.5 };
  await trainOnce({ ...gentle, out: second, start: { model: first }, train: complete, epochs: 10 });
  const sentences = sentenceExcerpts([...partial, ...complete], SENTENCES_PER_RELATION).map((sentence) => ({
    ...sentence,
    negativeWeight: SENTENCE_NEGATIVE_WEIGHT,
  }));
  await trainOnce({
    ...gentle,
    out: third,
    start: { model: second },
    train: [...complete, ...sentences],
    epochs: 3,
  });

  const teacher = await openExtractor({ model: third, device: options.device });
  const mixed = await mixedStage(data, { complete, partial }, teacher).finally(teacher.close);
  const ontology = { types: teacher.model.ontology.types, relations: [...WIKIDATA_RELATIONS] };
  const { revised: articles, filled, leads, invented } = mixed;
  const last = { ...shared, threshold: 0.35, traits: { readsLead: true, language: "eng" } };
  await trainOnce({
    ...last,
    out: fourth,
    start: { model: third, ontology, likenesses: LIKENESSES },
    train: [...articles, ...articles, ...filled, ...leads, ...mixed.sentences, ...invented.slice(0, 6000)],
    epochs: 1,
    batchTokens: 1536,
    learningRate: 1.5e-4,
    headLearningRate: 8e-4,
  });
  const record = await trainOnce({
    ...gentle,
    ...last,
    start: { model: fourth },
    train: [
      ...articles,
      ...articles,
      ...articles,
      ...leads.slice(0, 150),
      ...mixed.sentences,
      ...invented.slice(6000),
    ],
    epochs: 1,
    batchTokens: 1536,
  });
  await finishModel(options.out, shared.dev, mixed.untaught, options.device);
  await trainClassifier(
    [...articles, ...partial, ...mixed.sentences, ...invented],
    shared.dev,
    `${options.out}-classifier`,
    options,
  );
  return record;
}
