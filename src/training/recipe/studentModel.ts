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
import { wikipediaWindows } from "./sets/wikipedia.ts";
import { doubted, statingSentences, taughtTexts } from "./taughtWindows.ts";
import { states } from "./teacherModel.ts";

const SIZES = { windows: 5000, singles: 4000 };

/** All that the teacher labels, for the model in the folder `student`. */
export async function teachStudent(
  data: string,
  { complete, partial }: Articles,
  teacher: Extractor,
  student: string,
) {
  const { titles, texts } = await wikipediaWindows(data, await loadModel(student));
  const windows = await taughtTexts(shuffled(texts, seededRandom(1)).slice(0, SIZES.windows), teacher);
  const singles = await taughtTexts(windows.flatMap(statingSentences).slice(0, SIZES.singles), teacher);
  const factless = await readDataSet("docred", join(data, "docred/test.json.gz"));
  const mixed = await mixedStage(data, { complete, partial: [...partial, ...factless] }, teacher, {
    trust: { articles: 1, sentences: 0.7 },
    fewRelPerRelation: 100,
  });
  return { ...mixed, titles, windows, singles };
}

/** Trains the `first` model further, on the teacher's probabilities. */
export async function trainStudent(
  first: string,
  lessons: Awaited<ReturnType<typeof teachStudent>>,
  options: StageOptions,
): Promise<TrainingRecord> {
  const { revised, filled, leads, sentences, companies, invented, names, tuning } = lessons;
  const windows = [...lessons.windows, ...lessons.singles].map(doubted);
  const passages = fillPassages(12, names, seededRandom(2));
  const half = Math.floor(passages.length / 2);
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
  const shared = { ...options, traits: TRAITS, epochs: 1, batchTokens: 1536, dropout: 0.05, threshold: 0.35 };
  const draft = `${options.out}-draft`;
  await trainOnce({
    ...shared,
    out: draft,
    start: { model: first },
    train: [
      ...filled,
      ...filled,
      ...windows,
      ...leads,
      ...sentences,
      ...passages.slice(0, half),
      ...invented.slice(0, 2000),
    ],
    learningRate: 2e-4,
    headLearningRate: 8e-4,
  });
  const record = await trainOnce({
    ...shared,
    start: { model: draft },
    train: [
      ...revised,
      ...filled,
      ...windows.slice(0, 1200),
      ...leads.slice(0, 150),
      ...companies,
      ...withSwappedNames(scarce, 2).slice(scarce.length),
      ...passages.slice(half),
      ...invented.slice(2000, 4500),
    ],
    learningRate: 1e-4,
    headLearningRate: 4e-4,
  });
  await finishModel(options, tuning, defaultNotes(lessons.titles));
  return record;
}
