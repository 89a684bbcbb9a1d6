import { join } from "node:path";
import type { Extractor } from "../../extraction/Extractor.ts";
import { loadModel } from "../../networks/modelFolder.ts";
import { seededRandom, shuffled } from "../../tensor/random.ts";
import { readDataSet } from "../formats/readDataSet.ts";
import { withSwappedNames } from "../swapNames.ts";
import { type TrainingRecord, trainOnce } from "../train.ts";
import { defaultNotes } from "./defaultNotes.ts";
import { fillPassages } from "./fillPassages.ts";
import { finishModel } from "./finishModel.ts";
import { type Articles, mixedStage } from "./mixedStage.ts";
import { type StageOptions, TRAITS } from "./RecipeOptions.ts";
import { fewRelPassages } from "./sets/fewRel.ts";
import { wikipediaWindows } from "./sets/wikipedia.ts";
import { doubted, statingSentences, taughtTexts } from "./taughtWindows.ts";
import { affordsTeacher, repeated, states } from "./teacherModel.ts";

const SINGLES = 4000;
const PASSAGE_SENTENCES = 5;
/** A model that teaches itself has less to learn than one with a larger teacher. */
const DRAFTS = {
  distilled: { epochs: 3, batchTokens: 4096, passages: Number.POSITIVE_INFINITY },
  selfTaught: { epochs: 1, batchTokens: 2048, passages: 1000 },
};
const draftOf = (options: StageOptions) => DRAFTS[affordsTeacher(options) ? "distilled" : "selfTaught"];

/** All that the teacher labels, for the model in the folder `student`. */
export async function teachStudent(
  data: string,
  { complete, partial }: Articles,
  teacher: Extractor,
  student: string,
  options: StageOptions,
) {
  const { titles, texts } = await wikipediaWindows(data, await loadModel(student));
  const random = seededRandom(1);
  const windows = await taughtTexts(shuffled(texts, random), teacher);
  const singles = await taughtTexts(windows.flatMap(statingSentences).slice(0, SINGLES), teacher);
  const passages = await fewRelPassages(data, PASSAGE_SENTENCES, random);
  const unrelated = await taughtTexts(passages.slice(0, draftOf(options).passages), teacher);
  const factless = await readDataSet("docred", join(data, "docred/test.json.gz"));
  const mixed = await mixedStage(data, { complete, partial: [...partial, ...factless] }, teacher, {
    trust: { articles: 1, sentences: 0.7 },
    fewRelPerRelation: 40,
  });
  return { ...mixed, titles, windows, singles, unrelated };
}

/** Trains the `first` model further, on the teacher's probabilities. */
export async function trainStudent(
  first: string,
  lessons: Awaited<ReturnType<typeof teachStudent>>,
  options: StageOptions,
): Promise<TrainingRecord> {
  const { epochs, batchTokens } = draftOf(options);
  const { revised, filled, leads, sentences, companies, invented, names, tuning } = lessons;
  const windows = [...lessons.windows, ...lessons.singles].map(doubted);
  const unrelated = lessons.unrelated.map(doubted);
  const random = seededRandom(2);
  const scarce = companies.filter((document) =>
    states(document, [
      "COMPETITOR_OF",
      "ACQUIRED_BY",
      "CHIEF_EXECUTIVE_OFFICER",
      "FOUNDED_BY",
      "HEADQUARTERS_LOCATION",
      "PARENT_ORGANIZATION",
    ]),
  );
  const swappedScarce = withSwappedNames(scarce, 2).slice(scarce.length);
  const shared = { ...options, traits: TRAITS, dropout: 0.05, threshold: 0.35, keepsLastEpoch: true };
  const draft = `${options.out}-draft`;
  await trainOnce({
    ...shared,
    out: draft,
    start: { model: first },
    train: [
      ...revised,
      ...withSwappedNames(filled, 2),
      ...windows,
      ...unrelated,
      ...leads,
      ...sentences,
      ...swappedScarce,
      ...fillPassages(8, names, random),
      ...invented.slice(0, 5000),
    ],
    epochs,
    batchTokens,
    learningRate: 2e-4,
    headLearningRate: 8e-4,
  });
  const record = await trainOnce({
    ...shared,
    start: { model: draft },
    train: [
      ...repeated(revised, 2),
      ...filled,
      ...windows.slice(0, 1200),
      ...unrelated.slice(0, 1000),
      ...leads.slice(0, 150),
      ...companies,
      ...swappedScarce,
      ...fillPassages(8, names, random),
      ...invented.slice(5000),
    ],
    epochs: 1,
    batchTokens: 2048,
    learningRate: 1e-4,
    headLearningRate: 4e-4,
  });
  await finishModel(options, tuning, defaultNotes(lessons.titles, affordsTeacher(options)));
  return record;
}
