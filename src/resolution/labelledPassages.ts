import { covers, type Span, samePlace, shiftSpan } from "../documents/Span.ts";
import { type Ontology, symmetricRelations } from "../networks/Ontology.ts";
import type { LabelledDocument } from "../training/LabelledDocument.ts";
import { type Annotation, passageSpans, type TypedSpan } from "./Annotation.ts";
import { applyLabels } from "./applyLabels.ts";
import { mapSpans, mergeSpans } from "./passages.ts";
import { type Terms, withTerms } from "./terms.ts";

const BREAK = "\n\n";

type Labelled = Annotation & { labels: NonNullable<Annotation["labels"]> };

/** Some passages as one text, with only what people have said about them. All else in it is unknown. */
function excerpt(
  passages: readonly Span[],
  annotations: readonly Labelled[],
  ontology: Ontology,
  terms: Terms,
): LabelledDocument {
  const pieces = annotations.flatMap(({ labels }) => labels.passages).sort((a, b) => a.start - b.start);
  let text = "";
  const offsets = passages.map((passage) => {
    text += text && BREAK;
    const offset = text.length - passage.start;
    for (const piece of pieces.filter(({ start }) => covers(passage, { start, end: start + 1 })))
      text += piece.text.slice(text.length - offset - piece.start);
    return offset;
  });
  const move = <T extends Span>(span: T) =>
    shiftSpan(span, offsets[passages.findIndex((passage) => covers(passage, span))]!);
  const moved = annotations.map((annotation) => ({
    ...annotation,
    labels: mapSpans(annotation.labels, move),
  }));
  const { mentions, facts, notMentions, notFacts } = applyLabels(
    withTerms(text, { mentions: [], facts: [] }, terms),
    moved,
    symmetricRelations(ontology),
  );

  const entities = Array.from(
    Map.groupBy(
      mentions.filter(({ type }) => ontology.types.includes(type)),
      ({ entity, type }) => `${entity} ${type}`,
    ).values(),
    (own) => ({
      type: own[0]!.type,
      mentions: own.map(({ start, end }) => ({ start, end })),
    }),
  );
  function entityAt({ start, end, type }: TypedSpan): number {
    const found = entities.findIndex((entity) =>
      entity.mentions.some((mention) => samePlace(mention, { start, end })),
    );
    return found < 0 ? entities.push({ type, mentions: [{ start, end }] }) - 1 : found;
  }
  const stated = facts.map((fact) => ({
    ...fact,
    subject: mentions[fact.subject]!,
    object: mentions[fact.object]!,
    isTrue: true,
  }));
  const isLearnable = ({ subject, relation, object }: (typeof stated)[number] | (typeof notFacts)[number]) =>
    ontology.relations.some(({ name }) => name === relation) &&
    [subject, object].every(
      (end) => ontology.types.includes(end.type) && !notMentions.some((span) => samePlace(span, end)),
    );
  const labels = [...notFacts, ...stated]
    .filter(isLearnable)
    .map(({ subject, relation, object, isTrue }) => ({
      subject: entityAt(subject),
      relation,
      object: entityAt(object),
      ...(!isTrue && { confidence: 0 }),
    }));

  const complete = annotations.flatMap(({ labels: own }) =>
    own.complete && passages.every((passage) => passageSpans(own).some((span) => covers(span, passage)))
      ? [own.complete]
      : [],
  );
  const known = ontology.relations.filter(({ name }) =>
    complete.some(({ relations }) => relations.includes(name)),
  );
  const openTypes = ontology.types.filter((type) => !complete.some(({ types }) => types.includes(type)));
  return {
    text,
    entities,
    facts: labels,
    ...(known.length < ontology.relations.length && {
      negativeWeight: 0,
      relationWeights: Object.fromEntries(known.map(({ name }) => [name, 1])),
    }),
    ...(openTypes.length > 0 && { typeWeights: Object.fromEntries(openTypes.map((type) => [type, 0])) }),
    ...(notMentions.length > 0 && { notMentions: notMentions.map(({ start, end }) => ({ start, end })) }),
  };
}

/** What the annotations of one document teach: an excerpt for each passage, or each few that one annotation ties together. */
export function labelledPassages(
  annotations: readonly Annotation[],
  ontology: Ontology,
  terms: Terms,
): LabelledDocument[] {
  const active = annotations.filter(
    (each): each is Labelled =>
      each.labels != null && (each.state === "ACTIVE" || each.state === "OVERRULED"),
  );
  const merged = mergeSpans(active.flatMap(({ labels }) => passageSpans(labels)));
  const held = active.map(({ labels }) =>
    merged.filter((passage) => passageSpans(labels).some((span) => covers(passage, span))),
  );
  return Array.from(
    Map.groupBy(held, (passages) => String(passages.map(({ start }) => start))).values(),
    ([passages]) =>
      excerpt(
        passages!,
        active.filter((_, index) => held[index]!.every((passage) => passages!.includes(passage))),
        ontology,
        terms,
      ),
  );
}
