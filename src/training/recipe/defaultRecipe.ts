import { join } from "node:path";
import { readDataSet } from "../formats/readDataSet.ts";
import type { TrainingRecord } from "../train.ts";
import { trainClassifier } from "./classifierRecipe.ts";
import { trainFirstModel } from "./firstModel.ts";
import { mixedStage } from "./mixedStage.ts";
import type { RecipeOptions } from "./RecipeOptions.ts";
import { teachStudent, trainStudent } from "./studentModel.ts";
import { affordsTeacher, trainTeacher } from "./teacherModel.ts";
import { withExtractor } from "./withExtractor.ts";

/** Of Re-DocRED's 500 dev documents; the rest are for tuning. */
const REVISED_FOR_TRAINING = 400;
/** About two in three of DocRED's facts were never labelled. */
const DOCRED_NEGATIVE_WEIGHT = 0.15;

/** Builds the shipped models from the folder of their public data sets. Run again, it resumes. */
export async function trainDefaultModel(data: string, options: RecipeOptions): Promise<TrainingRecord> {
  const revised = await readDataSet("docred", join(data, "re-docred/dev_revised.json.gz"));
  const titles = new Set(revised.map(({ title }) => title));
  const partial = (await readDataSet("docred", join(data, "docred/train_annotated.json.gz")))
    .filter(({ title }) => !titles.has(title))
    .map((document) => ({ ...document, negativeWeight: DOCRED_NEGATIVE_WEIGHT }));
  const articles = { complete: revised.slice(0, REVISED_FOR_TRAINING), partial };
  const shared = { ...options, dev: revised.slice(REVISED_FOR_TRAINING) };
  const first = `${options.out}-first`;
  const teacher = affordsTeacher(shared) ? `${options.out}-teacher` : first;

  const { sentences, invented } = await trainFirstModel(data, articles, { ...shared, out: first });
  const pairs = [...articles.complete, ...partial, ...sentences, ...invented];
  await trainClassifier(pairs, first, { ...shared, out: `${options.out}-classifier` });

  if (teacher !== first) {
    const mixed = await withExtractor(first, options, (model) => mixedStage(data, articles, model));
    await trainTeacher(first, mixed, { ...shared, out: teacher });
  }
  const lessons = await withExtractor(teacher, options, (model) =>
    teachStudent(data, articles, model, first, shared),
  );
  return trainStudent(first, lessons, shared);
}
