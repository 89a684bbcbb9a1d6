import { join } from "node:path";
import { readDataSet } from "./formats/readDataSet.ts";
import { sentenceExcerpts } from "./sentenceExcerpts.ts";
import { DEFAULT_ENCODER } from "./startingModel.ts";
import { type TrainingRecord, type TrainOptions, train, trainOnce } from "./train.ts";

/** Of Re-DocRED's 500 dev documents; the rest are for tuning. */
const REVISED_FOR_TRAINING = 400;
/** About two in three of DocRED's facts were never labelled. */
const DOCRED_NEGATIVE_WEIGHT = 0.15;

/** A short sentence has fewer facts to miss. */
const SENTENCE_NEGATIVE_WEIGHT = 0.5;
const SENTENCES_PER_RELATION = 70;

const NOTES = `
It reads English, and is rebuilt by \`spangraph train-default\`.

## Data and credits

| Data | Use | Licence |
|---|---|---|
| DocRED (Yao et al., 2019), annotated training documents | Training | MIT |
| Re-DocRED (Tan et al., 2022), dev documents | The first 400 for training, the last 100 for tuning | MIT |

Their text is from the English Wikipedia (CC BY-SA). The encoder is under Apache 2.0.

## Limits

It has seen only the openings of Wikipedia articles. It can take a negated, questioned or hypothetical statement
for a fact, it does not follow pronouns from one window to the next, and it can assert what it remembers of a
well-known name where the quote only implies it.
`;

export type RecipeOptions = Pick<
  TrainOptions,
  "out" | "device" | "signal" | "onLabels" | "onProgress" | "onEpoch"
>;

/** Builds the shipped model from a folder that holds `docred/` and `re-docred/`. Run again, it resumes. */
export async function trainDefaultModel(data: string, options: RecipeOptions): Promise<TrainingRecord> {
  const revised = await readDataSet("docred", join(data, "re-docred/dev_revised.json.gz"));
  const titles = new Set(revised.map(({ title }) => title));
  const partial = (await readDataSet("docred", join(data, "docred/train_annotated.json.gz")))
    .filter(({ title }) => !titles.has(title))
    .map((document) => ({ ...document, negativeWeight: DOCRED_NEGATIVE_WEIGHT }));
  const complete = revised.slice(0, REVISED_FOR_TRAINING);
  const shared = { ...options, batchTokens: 2048, dev: revised.slice(REVISED_FOR_TRAINING) };

  const [first, second] = [`${options.out}-first-stage`, `${options.out}-second-stage`];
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
  return train({
    ...gentle,
    start: { model: second },
    train: [...complete, ...sentences],
    epochs: 3,
    notes: NOTES,
  });
}
