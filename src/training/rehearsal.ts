// A model that learns only from corrections forgets the rest. So it also learns its own earlier answers.
import { readFile } from "node:fs/promises";
import { overlap } from "../documents/Span.ts";
import type { Extraction } from "../extraction/Extraction.ts";
import type { Ontology } from "../networks/Ontology.ts";
import { isStated, type LabelledDocument } from "./LabelledDocument.ts";
import type { RetrainPlan } from "./retrain.ts";
import { withSwappedNames } from "./swapNames.ts";
import { unlabelled, withPredictions } from "./withPredictions.ts";

const SAMPLE = new URL("../../models/rehearsal.txt", import.meta.url);
/** A person's label counts for more than the old model's guess, and a few must stand up to many. */
const LABEL_WEIGHT = 3;
/** Labelled text is repeated until it is this share of the rest. */
const LABELLED_SHARE = 0.5;
const MAX_REPEATS = 4;
/** With nothing to rehearse, it is varied until it has this many UTF-16 code units. */
const VARIED_LENGTH = 400_000;
const MAX_COPIES = 15;

const lengthOf = (documents: readonly LabelledDocument[]) =>
  documents.reduce((total, { text }) => total + text.length, 0);
const emphasised = (document: LabelledDocument) => ({
  ...document,
  facts: document.facts.map((fact) => ({ ...fact, weight: LABEL_WEIGHT })),
});

/** The examples to train on. `extractions` is what the old model makes of the labelled ones, and `read` runs it on more. */
export async function rehearse(
  { train, unlabelled: corpusTexts, ontology }: RetrainPlan,
  extractions: readonly Extraction[],
  old: Ontology,
  read: (texts: string[]) => Promise<Extraction[]>,
): Promise<{ documents: LabelledDocument[]; isRehearsing: boolean }> {
  const kept = {
    types: ontology.types.filter((type) => old.types.includes(type)),
    relations: ontology.relations
      .map(({ name }) => name)
      .filter((name) => old.relations.some((known) => known.name === name)),
    weight: 1,
  };
  const labelled = train.map((document, index) =>
    withPredictions(emphasised(document), extractions[index]!, kept),
  );
  const isComplete = train.every(
    ({ negativeWeight, typeWeights }) => negativeWeight === undefined && !typeWeights,
  );
  const isRehearsing = kept.relations.length > 0;
  if (!isRehearsing && isComplete) {
    return {
      documents: withSwappedNames(train, Math.min(MAX_COPIES, Math.ceil(VARIED_LENGTH / lengthOf(train)))),
      isRehearsing,
    };
  }

  const sample = (await readFile(SAMPLE, "utf8")).trim().split(/\n{2,}/);
  const texts = [...sample, ...(isRehearsing ? corpusTexts : [])];
  const rehearsed = (await read(texts)).map((extraction, index) => {
    const document = withPredictions(unlabelled(texts[index]!, ontology.types), extraction, kept);
    // In the corpus a new label may be anywhere. The sample is on other matters, and so shows where it is not.
    return index < sample.length
      ? {
          ...document,
          negativeWeight: 0.5,
          typeWeights: Object.fromEntries(Object.keys(document.typeWeights!).map((type) => [type, 0.5])),
        }
      : document;
  });
  const repeats = Math.min(
    MAX_REPEATS,
    Math.ceil((LABELLED_SHARE * lengthOf(rehearsed)) / lengthOf(labelled)),
  );
  return { documents: [...withSwappedNames(labelled, repeats), ...rehearsed], isRehearsing };
}

/** For each label, the old one that the old model most often gave to the same words, if it did so for a fair share. */
function commonest(
  pairs: [label: string, old: string | undefined][],
  known: readonly string[],
): [string, string][] {
  return [
    ...Map.groupBy(
      pairs.filter(([label]) => !known.includes(label)),
      ([label]) => label,
    ),
  ].flatMap(([label, own]): [string, string][] => {
    const [best] = [
      ...Map.groupBy(
        own.flatMap(([, old]) => old ?? []),
        String,
      ).values(),
    ].sort((a, b) => b.length - a.length);
    return best && best.length >= own.length / 4 ? [[label, best[0]!]] : [];
  });
}

export function findLikenesses(
  documents: readonly LabelledDocument[],
  extractions: readonly Extraction[],
  old: Ontology,
) {
  const pairs = documents.map(({ entities, facts }, index) => {
    const found = extractions[index]!;
    const isAt = (entity: number, mention: number) =>
      entities[entity]!.mentions.some((own) => overlap(own, found.mentions[mention]!));
    const likeliest = found.facts.toSorted((a, b) => b.confidence - a.confidence);
    return {
      types: entities.map(({ type }, entity): [string, string | undefined] => [
        type,
        found.mentions.find((_, mention) => isAt(entity, mention))?.type,
      ]),
      relations: facts
        .filter(isStated)
        .map(({ subject, relation, object }): [string, string | undefined] => [
          relation,
          likeliest.find((fact) => isAt(subject, fact.subject) && isAt(object, fact.object))?.relation,
        ]),
    };
  });
  return {
    types: commonest(
      pairs.flatMap(({ types }) => types),
      old.types,
    ),
    relations: commonest(
      pairs.flatMap(({ relations }) => relations),
      old.relations.map(({ name }) => name),
    ),
  };
}
