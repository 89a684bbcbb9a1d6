import { covers, overlap, type Span, samePlace } from "../documents/Span.ts";
import type { Extraction, StatedFact } from "../extraction/Extraction.ts";
import { type Annotation, type PassageLabels, passageSpans, type TypedSpan } from "./Annotation.ts";
import type { ReadMention } from "./resolveEntities.ts";

export interface ReadFact extends StatedFact {
  annotation?: Pick<Annotation, "id" | "sequence">;
}

/** A document as the model and its annotators together read it. */
export interface Reading {
  mentions: ReadMention[];
  facts: ReadFact[];
  /** What people have said that it does not hold. */
  notMentions: Span[];
  notFacts: PassageLabels["facts"];
  /** For each annotation that someone else has contradicted, the id of the one that did. */
  overruled: Map<string, string>;
}

interface Statement extends Omit<ReadFact, "subject" | "object"> {
  subject: ReadMention;
  object: ReadMention;
}

/** Lays annotations over an extraction, in their order. */
export function applyLabels(
  extraction: Pick<Extraction, "mentions" | "facts">,
  annotations: readonly Annotation[],
  symmetric: ReadonlySet<string>,
): Reading {
  let mentions: ReadMention[] = [...extraction.mentions];
  let facts: Statement[] = extraction.facts.map((fact) => ({
    ...fact,
    subject: mentions[fact.subject]!,
    object: mentions[fact.object]!,
  }));
  let notMentions: (Span & { annotation: string })[] = [];
  let notFacts: (PassageLabels["facts"][number] & { annotation: string })[] = [];
  let entities = mentions.reduce((count, { entity }) => Math.max(count, entity + 1), 0);
  const overruled = new Map<string, string>();
  const authors = new Map(annotations.map(({ id, author }) => [id, author]));

  for (const { id, sequence, author, labels } of annotations) {
    if (!labels) continue;
    function overrule(earlier: string | undefined): void {
      if (earlier && authors.get(earlier) !== author) overruled.set(earlier, id);
    }
    /** Keeps the items that do not contradict this annotation. */
    function without<T>(
      items: T[],
      contradicts: (item: T) => boolean,
      by: (item: T) => string | undefined,
    ): T[] {
      for (const item of items.filter(contradicts)) overrule(by(item));
      return items.filter((item) => !contradicts(item));
    }
    function dropFacts(isWrong: (fact: Statement) => boolean): void {
      facts = without(facts, isWrong, (fact) => fact.annotation?.id);
    }
    function dropMentions(isWrong: (mention: ReadMention) => boolean): void {
      mentions = without(mentions, isWrong, (mention) => mention.annotation);
      dropFacts(({ subject, object }) => isWrong(subject) || isWrong(object));
    }
    /** A model's mention gives way to any that overlaps it. People's may lie inside each other. */
    const clashes = (mention: ReadMention, span: Span) =>
      mention.annotation ? samePlace(mention, span) : overlap(mention, span);

    function place({ start, end, type }: TypedSpan, entity?: number, replaces?: Span): ReadMention {
      const span = { start, end };
      const old = new Set(
        mentions.filter((mention) => clashes(mention, span) || (replaces && samePlace(mention, replaces))),
      );
      const same = [...old].find((mention) => samePlace(mention, span));
      const placed = {
        ...span,
        type,
        confidence: 1,
        entity: entity ?? same?.entity ?? entities++,
        annotation: id,
      };
      for (const mention of old) if (mention !== same || mention.type !== type) overrule(mention.annotation);
      mentions = [...mentions.filter((mention) => !old.has(mention)), placed];
      for (const fact of facts)
        for (const role of ["subject", "object"] as const) if (old.has(fact[role])) fact[role] = placed;
      notMentions = without(
        notMentions,
        (denied) => samePlace(denied, span),
        (denied) => denied.annotation,
      );
      return placed;
    }

    const entityAt = (span: Span) => mentions.find((mention) => overlap(mention, span))?.entity;
    function sameStatement(a: PassageLabels["facts"][number]) {
      const [subject, object] = [a.subject, a.object].map((end) => {
        const entity = entityAt(end);
        return (other: Span) => overlap(other, end) || (entity !== undefined && entityAt(other) === entity);
      });
      return (b: Pick<Statement, "relation" | "quote"> & { subject: Span; object: Span }) =>
        a.relation === b.relation &&
        overlap(a.quote, b.quote) &&
        ((subject!(b.subject) && object!(b.object)) ||
          (symmetric.has(a.relation) && subject!(b.object) && object!(b.subject)));
    }

    for (const span of labels.notMentions) {
      dropMentions((mention) => clashes(mention, span));
      notMentions.push({ ...span, annotation: id });
    }
    const firstEntity = entities;
    entities += labels.mentions.length;
    for (const { entity, replaces, ...span } of labels.mentions)
      place(span, entity === undefined ? undefined : firstEntity + entity, replaces);

    for (const stated of labels.facts) {
      const isSame = sameStatement(stated);
      if (!stated.isTrue) {
        dropFacts(isSame);
        notFacts.push({ ...stated, annotation: id });
        continue;
      }
      facts = facts.filter((fact) => !isSame(fact));
      notFacts = without(notFacts, isSame, (denied) => denied.annotation);
      const [subject, object] = [stated.subject, stated.object].map(
        (end) => mentions.find((mention) => mention.annotation && samePlace(mention, end)) ?? place(end),
      );
      facts.push({
        subject: subject!,
        relation: stated.relation,
        object: object!,
        quote: stated.quote,
        confidence: 1,
        annotation: { id, sequence },
      });
    }

    const { complete } = labels;
    if (!complete) continue;
    const isInside = (span: Span) => passageSpans(labels).some((passage) => covers(passage, span));
    dropFacts(
      (fact) =>
        fact.annotation?.id !== id && complete.relations.includes(fact.relation) && isInside(fact.quote),
    );
    dropMentions(
      (mention) => mention.annotation !== id && complete.types.includes(mention.type) && isInside(mention),
    );
  }

  mentions.sort((a, b) => a.start - b.start || a.end - b.end);
  const indices = new Map(mentions.map((mention, index) => [mention, index]));
  const numbered = facts.map((fact) => ({
    ...fact,
    subject: indices.get(fact.subject)!,
    object: indices.get(fact.object)!,
  }));
  return { mentions, facts: numbered, notMentions, notFacts, overruled };
}
