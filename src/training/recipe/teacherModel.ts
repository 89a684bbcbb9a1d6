import { seededRandom } from "../../tensor/random.ts";
import { isStated, type LabelledDocument } from "../LabelledDocument.ts";
import { withSwappedNames } from "../swapNames.ts";
import { trainOnce } from "../train.ts";
import { fillPassages } from "./fillPassages.ts";
import { finishModel } from "./finishModel.ts";
import type { Mixed } from "./mixedStage.ts";
import { type StageOptions, TRAITS } from "./RecipeOptions.ts";

const ENCODER = "FacebookAI/roberta-large";

/** On a CPU it would take most of a day. */
export const affordsTeacher = ({ device = "cpu" }: StageOptions) => device !== "cpu";

export const repeated = <T>(items: T[], times: number) => Array<T[]>(times).fill(items).flat();

export const states = ({ facts }: LabelledDocument, relations: readonly string[]) =>
  facts.some((fact) => relations.includes(fact.relation) && isStated(fact));

/** Moves the `first` model's span and pair layers onto a larger encoder. `mixed` is as that model labelled it. */
export async function trainTeacher(first: string, mixed: Mixed, options: StageOptions): Promise<void> {
  const { revised, filled, leads, sentences, invented, names, untaught, tuning } = mixed;
  const shared = { ...options, traits: TRAITS, epochs: 1, batchTokens: 2048, adapterRank: 32 };
  const draft = `${options.out}-draft`;
  await trainOnce({
    ...shared,
    out: draft,
    start: { encoder: ENCODER, heads: first },
    train: [
      ...repeated(revised, 5),
      ...repeated(filled, 2),
      ...leads,
      ...sentences,
      ...mixed.companies,
      ...fillPassages(3, names, seededRandom(3)),
      ...invented.slice(0, 4000),
    ],
    learningRate: 4e-4,
    headLearningRate: 6e-4,
  });

  // CORE labels one of the rivals in a list, and the first model would deny the others.
  const hasRivals = (document: LabelledDocument) => states(document, ["COMPETITOR_OF"]);
  await trainOnce({
    ...shared,
    start: { model: draft },
    train: [
      ...withSwappedNames(untaught.filter(hasRivals), 4),
      ...mixed.companies.filter((document) => !hasRivals(document)),
      ...repeated(revised, 6),
      ...leads.slice(0, 150),
      ...fillPassages(5, names, seededRandom(1)),
      ...invented.slice(4000, 6000),
    ],
    batchTokens: 1536,
    learningRate: 3e-4,
    headLearningRate: 4e-4,
  });
  await finishModel(options, tuning);
}
