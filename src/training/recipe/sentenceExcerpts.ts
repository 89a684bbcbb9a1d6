import { covers, placeOf, type Span, shiftSpan } from "../../documents/Span.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";

/** The sentence alone, with the facts whose two ends it names and that are not said to rest on other sentences. */
function excerpt({ text, entities, facts }: LabelledDocument, sentence: Span): LabelledDocument {
  const named = entities.flatMap((entity, number) => {
    const mentions = entity.mentions
      .filter((mention) => covers(sentence, mention))
      .map((mention) => shiftSpan(mention, -sentence.start));
    return mentions.length > 0 ? [{ number, entity: { ...entity, mentions } }] : [];
  });
  const renumber = (end: number) => named.findIndex(({ number }) => number === end);
  return {
    text: text.slice(sentence.start, sentence.end),
    entities: named.map(({ entity }) => entity),
    facts: facts
      .filter(
        ({ evidence = [] }) =>
          evidence.length === 0 || evidence.some(({ start }) => start === sentence.start),
      )
      .map(({ subject, relation, object }) => ({
        subject: renumber(subject),
        relation,
        object: renumber(object),
      }))
      .filter(({ subject, object }) => subject >= 0 && object >= 0),
  };
}

/**
 * For each relation, the shortest sentences that state it, each as a document of its own. A model that has only
 * read whole articles is unsure of a fact that stands in one plain sentence.
 */
export function sentenceExcerpts(
  documents: readonly LabelledDocument[],
  perRelation: number,
): LabelledDocument[] {
  const excerpts = documents.flatMap((document) => {
    const evidence = document.facts.flatMap((fact) => fact.evidence ?? []);
    return Array.from(Map.groupBy(evidence, placeOf).values(), ([sentence]) => excerpt(document, sentence!));
  });
  const stating = excerpts
    .sort((a, b) => a.text.length - b.text.length)
    .flatMap((sentence) =>
      Array.from(new Set(sentence.facts.map(({ relation }) => relation)), (relation) => ({
        relation,
        sentence,
      })),
    );
  const shortest = [...Map.groupBy(stating, ({ relation }) => relation).values()].flatMap((all) =>
    all.slice(0, perRelation),
  );
  return [...new Set(shortest.map(({ sentence }) => sentence))];
}
