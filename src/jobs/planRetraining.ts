import { readExamples } from "../curation/readExamples.ts";
import type { ModelSummary } from "../extraction/Extractor.ts";
import { type Rules, rulesOf } from "../graph/corpora.ts";
import type { Database } from "../graph/Database.ts";
import { countModels } from "../graph/models.ts";
import { sampleChunks } from "../graph/queries/lookUps.ts";
import type { NetworkConfig } from "../networks/Model.ts";
import { labelsOf } from "../resolution/CorpusOntology.ts";
import { hashId } from "../resolution/hashId.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { isStated, type LabelledDocument } from "../training/LabelledDocument.ts";
import type { RetrainPlan } from "../training/retrain.ts";
import { DEFAULT_ENCODER } from "../training/startingModel.ts";

const LEAST = { passages: 5, facts: 5 };
const HELD_OUT_SHARE = 0.12;
/** With fewer annotated documents than this, passages are held out in their place. */
const MANY_DOCUMENTS = 8;
/** In UTF-16 code units: the corpus's own text that is rehearsed, at the least. */
const REHEARSED_LENGTH = 8000;

export interface RetrainSettings {
  architecture?: NetworkConfig["architecture"] | null;
  /** Start from this bare encoder, and not from the corpus's model. */
  encoder?: string | null;
  epochs?: number | null;
  seed?: number | null;
  activate?: "IF_BETTER" | "ALWAYS" | "NEVER" | null;
}

/** The corpus's annotated passages, if they are enough to learn from and to test on. */
export async function readEnoughExamples(
  database: Database,
  rules: Rules,
  model: ModelSummary,
): Promise<LabelledDocument[]> {
  const examples = await readExamples(database, rules);
  const stated = examples.flatMap(({ facts }) => facts.filter(isStated));
  if (examples.length >= LEAST.passages && stated.length >= LEAST.facts) return examples;
  const isUntaught = ({ name }: { name: string }) =>
    !model.ontology.relations.some((known) => known.name === name) &&
    !stated.some(({ relation }) => relation === name);
  const untaught = rules.ontology.relations
    .filter(isUntaught)
    .slice(0, 10)
    .map(({ name }) => name);
  throw new SpangraphError(
    "TOO_FEW_ANNOTATIONS",
    `Retraining needs ${LEAST.passages} annotated passages with ${LEAST.facts} accepted or added facts among them, and the corpus has ${examples.length} with ${stated.length}${untaught.length > 0 ? `, and no example of ${untaught.join(", ")}` : ""}; review some facts, or import annotations.`,
  );
}

/** By a hash, so that what one retraining held out the next does too, and neither model has seen it. */
function holdOut(examples: readonly LabelledDocument[]): Set<LabelledDocument> {
  const byDocument = Map.groupBy(examples, ({ title }) => hashId(title!));
  const units =
    byDocument.size >= MANY_DOCUMENTS ? byDocument : Map.groupBy(examples, ({ text }) => hashId(text));
  const held: LabelledDocument[] = [];
  for (const [, own] of [...units].sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (
      held.length >= Math.max(2, HELD_OUT_SHARE * examples.length) &&
      held.some(({ facts }) => facts.some(isStated))
    )
      break;
    if (held.length + own.length <= examples.length / 2) held.push(...own);
  }
  return new Set(held.length > 0 ? held : examples.slice(0, 1));
}

export async function planRetraining(
  database: Database,
  corpus: string,
  active: ModelSummary,
  settings: RetrainSettings,
): Promise<Omit<RetrainPlan, "device">> {
  const rules = await rulesOf(database, corpus);
  const examples = await readEnoughExamples(database, rules, active);
  const held = holdOut(examples);
  const architecture = settings.architecture ?? active.network.architecture;
  const isFresh = settings.encoder != null || architecture !== active.network.architecture;
  const length = examples.reduce((total, { text }) => total + text.length, 0);
  return {
    name: `${corpus}-v${(await countModels(database, corpus)) + 1}`,
    active: active.folder,
    fresh: isFresh ? { encoder: settings.encoder ?? DEFAULT_ENCODER, architecture } : undefined,
    ontology: labelsOf(rules.ontology),
    threshold: rules.threshold,
    train: examples.filter((example) => !held.has(example)),
    heldOut: [...held],
    unlabelled: await sampleChunks(database, corpus, Math.max(REHEARSED_LENGTH, length / 2)),
    epochs: settings.epochs ?? undefined,
    seed: settings.seed ?? undefined,
  };
}
