import { nearestPair } from "../documents/findName.ts";
import { trimSpan } from "../documents/Span.ts";
import type { Draft } from "../graph/annotate.ts";
import { contentHash } from "../graph/StoredDocument.ts";
import type { Ontology } from "../networks/Ontology.ts";
import { sentenceWidener } from "../resolution/passages.ts";
import { isStated, type LabelledDocument, negativeWeightOf } from "../training/LabelledDocument.ts";

/**
 * A document, and the annotation that holds its labels. A data set is complete at most for the labels that occur in
 * it, `used`: it says nothing of the corpus's others.
 */
export function importDraft(labelled: LabelledDocument, used: Ontology, isComplete: boolean) {
  const { entities, facts, typeWeights = {}, notMentions = [] } = labelled;
  const content = { title: labelled.title?.toWellFormed() ?? null, text: labelled.text.toWellFormed() };
  const { text } = content;
  const widen = sentenceWidener(text);
  const typed = entities.map((entity) =>
    entity.mentions
      .map(({ start, end, type = entity.type }) => ({ ...trimSpan(text, { start, end }), type }))
      .filter(({ start, end }) => start < end),
  );
  const whole = trimSpan(text, { start: 0, end: text.length });
  const complete = {
    types: used.types.filter((type) => !Object.hasOwn(typeWeights, type)),
    relations: used.relations
      .map(({ name }) => name)
      .filter((name) => negativeWeightOf(labelled, name) === 1),
  };
  const statements = facts.flatMap((fact) => {
    const [subject, object] = nearestPair(typed[fact.subject]!, typed[fact.object]!) ?? [];
    if (!subject || !object) return [];
    const quote = widen({
      start: Math.min(subject.start, object.start),
      end: Math.max(subject.end, object.end),
    });
    return [{ subject, relation: fact.relation, object, quote, isTrue: isStated(fact) }];
  });
  const mentions = typed
    .filter(({ length }) => length > 0)
    .flatMap((own, entity) => own.map((mention) => ({ ...mention, entity })));
  const draft: Draft = {
    kind: "IMPORT",
    summary: `${mentions.length} mentions and ${statements.length} facts`,
    documentId: contentHash(content),
    labels: {
      passages: [{ start: whole.start, text: text.slice(whole.start, whole.end) }],
      ...(isComplete && { complete }),
      notMentions: notMentions.map((span) => trimSpan(text, span)),
      mentions,
      facts: statements,
    },
  };
  return {
    document: { id: draft.documentId!, ...content },
    draft,
    skipped: facts.length - statements.length,
  };
}
