import { readModelConfig } from "../../networks/modelFolder.ts";
import { DEFAULT_ENCODER } from "../startingModel.ts";
import { trainOnce } from "../train.ts";
import { WIKIDATA_RELATIONS } from "../wikidataRelations.ts";
import { finishModel } from "./finishModel.ts";
import { type Articles, type Mixed, mixedStage } from "./mixedStage.ts";
import { type StageOptions, TRAITS } from "./RecipeOptions.ts";
import { sentenceExcerpts } from "./sentenceExcerpts.ts";
import { withExtractor } from "./withExtractor.ts";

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

/** Trains MiniLM on the labels alone, and on its own guesses where they are silent. Returns what it last learnt from. */
export async function trainFirstModel(
  data: string,
  { complete, partial }: Articles,
  options: StageOptions,
): Promise<Mixed> {
  const shared = { ...options, batchTokens: 2048 };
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

  const mixed = await withExtractor(third, options, (teacher) =>
    mixedStage(data, { complete, partial }, teacher),
  );
  const ontology = {
    types: (await readModelConfig(third)).ontology.types,
    relations: [...WIKIDATA_RELATIONS],
  };
  const { revised: articles, filled, leads, invented } = mixed;
  const last = { ...shared, threshold: 0.35, traits: TRAITS };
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
  await trainOnce({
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
  await finishModel(options, mixed.tuning);
  return mixed;
}
