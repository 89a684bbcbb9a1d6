import pMap from "p-map";
import { covers, overlap } from "../../documents/Span.ts";
import { sentenceSpans } from "../../documents/sentences.ts";
import { logitOf, sigmoid } from "../../extraction/confidence.ts";
import type { Extractor } from "../../extraction/Extractor.ts";
import { hasAnaphor } from "../../extraction/lead.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { unlabelled, withPredictions } from "../withPredictions.ts";

/**
 * The logits that a teacher's fact loses. It has learnt from the openings of articles, where all that is named
 * belongs together; deeper in, two names in different sentences seldom do.
 */
const DOUBT = { together: 0.5, apart: 2.5 };
const PLACINGS = ["COUNTRY", "LOCATED_IN"];

/** Texts with no labels but the teacher's. */
export function taughtTexts(texts: readonly string[], teacher: Extractor): Promise<LabelledDocument[]> {
  const { types, relations } = teacher.model.ontology;
  const teaching = { types, relations: relations.map(({ name }) => name), weight: 1 };
  return pMap(
    texts,
    async (text) => withPredictions(unlabelled(text, types), await teacher.extract(text), teaching),
    { concurrency: teacher.concurrency },
  );
}

/** Ends are together if one sentence names both, or names one and may refer to the other. */
export function doubted(document: LabelledDocument): LabelledDocument {
  const { text, entities, facts } = document;
  const sentences = sentenceSpans(text);
  const naming = entities.map(({ mentions }) =>
    sentences.filter((sentence) => mentions.some((mention) => overlap(sentence, mention))),
  );
  const mayReferTo = (end: number, other: number) =>
    ["Person", "Organization"].includes(entities[end]!.type) &&
    naming[other]!.some(
      ({ start, end: last }) => start > naming[end]![0]!.start && hasAnaphor(text.slice(start, last)),
    );
  return {
    ...document,
    facts: facts.map((fact) => {
      const { subject, relation, object, confidence = 1 } = fact;
      const isTogether =
        naming[subject]!.some((sentence) => naming[object]!.includes(sentence)) ||
        (!PLACINGS.includes(relation) && (mayReferTo(subject, object) || mayReferTo(object, subject)));
      return { ...fact, confidence: sigmoid(logitOf(confidence) - DOUBT[isTogether ? "together" : "apart"]) };
    }),
  };
}

/** The sentences that name both ends of a likely fact, other than a placing. */
export function statingSentences({ text, entities, facts }: LabelledDocument): string[] {
  const likely = facts.filter(
    ({ relation, confidence = 1 }) => confidence > 0.3 && !PLACINGS.includes(relation),
  );
  return sentenceSpans(text)
    .filter((sentence) =>
      likely.some(({ subject, object }) =>
        [subject, object].every((end) =>
          entities[end]!.mentions.some((mention) => covers(sentence, mention)),
        ),
      ),
    )
    .map(({ start, end }) => text.slice(start, end));
}
