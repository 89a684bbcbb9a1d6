// Real labelled text, rewritten to teach what it does not show by itself.
import { covers, shiftSpan } from "../../documents/Span.ts";
import { sentenceSpans } from "../../documents/sentences.ts";
import { hasAnaphor } from "../../extraction/lead.ts";
import { pickOne, type Random } from "../../tensor/random.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { withLead } from "./Draft.ts";
import { DOUBTS } from "./phrases.ts";

/** In UTF-16 code units: about one clause. */
const NEAR = 45;

function inserted(document: LabelledDocument, at: number, words: string): LabelledDocument {
  return {
    ...document,
    text: document.text.slice(0, at) + words + document.text.slice(at),
    entities: document.entities.map((entity) => ({
      ...entity,
      mentions: entity.mentions.map((mention) =>
        mention.start >= at ? shiftSpan(mention, words.length) : mention,
      ),
    })),
  };
}

/** A sentence whose opening name is followed by a verb and then the other end of a fact, with that verb denied or doubted. */
export function denied(document: LabelledDocument, random: Random): LabelledDocument[] {
  const { text, entities, facts } = document;
  const opener = entities.findIndex(({ mentions }) => mentions[0]?.start === 0);
  const verbAt = entities[opener]?.mentions[0]?.end ?? 0;
  const verb = /^ (?:(is|was|has|had)|\p{Ll}+ed) (?!an? )/u.exec(text.slice(verbAt));
  if (opener < 0 || !verb) return [];
  const next = Math.min(
    ...entities.flatMap(({ mentions }) => mentions.flatMap(({ start }) => (start > verbAt ? [start] : []))),
  );
  const other = entities.findIndex(({ mentions }) => mentions.some(({ start }) => start === next));
  const joins = ({ subject, object }: (typeof facts)[number]) =>
    [subject, object].includes(opener) && [subject, object].includes(other);
  if (next - verbAt > NEAR || /[,;(]| and /.test(text.slice(verbAt, next)) || !facts.some(joins)) return [];

  const [before = "", after = ""] = pickOne(DOUBTS, random).split("%");
  const rewritten =
    random() < 0.6 || !text.endsWith(".")
      ? inserted(
          document,
          verbAt + (verb[1] ? verb[1].length + 1 : 0),
          verb[1] ? pickOne([" not", " never"], random) : " never",
        )
      : inserted({ ...document, text: text.slice(0, -1) + after }, 0, before);
  const touched = facts.map((fact) =>
    joins(fact) ? { ...fact, confidence: 0, weight: 1 } : { ...fact, weight: 0 },
  );
  return [{ ...rewritten, facts: touched }];
}

/**
 * An article without its opening sentence, which names its subject, and with a lead in its place. A fact about the
 * subject stays where its other end is in a sentence that names or refers to someone.
 */
export function withoutOpening(document: LabelledDocument): LabelledDocument[] {
  const { text, entities, facts } = document;
  const [opening, ...rest] = sentenceSpans(text);
  const subject = entities.findIndex(
    ({ type, mentions }) =>
      ["Person", "Organization"].includes(type) && mentions.some(({ start }) => start <= 4),
  );
  if (subject < 0 || rest.length < 2) return [];
  const from = rest[0]!.start;
  const referring = rest.filter(
    (sentence) =>
      hasAnaphor(text.slice(sentence.start, sentence.end)) ||
      entities[subject]!.mentions.some((mention) => covers(sentence, mention)),
  );
  const isReferredTo = (end: number) =>
    entities[end]!.mentions.some((mention) => referring.some((sentence) => covers(sentence, mention)));
  const isInOpening = (end: number) => entities[end]!.mentions.some((mention) => covers(opening!, mention));
  const kept = facts.map((fact) => {
    const other = fact.subject === subject ? fact.object : fact.object === subject ? fact.subject : undefined;
    const mayRestOnOpening =
      other === undefined
        ? isInOpening(fact.subject) && isInOpening(fact.object)
        : isInOpening(other) || !isReferredTo(other);
    return mayRestOnOpening ? { ...fact, weight: 0 } : fact;
  });
  const name = entities[subject]!.mentions.find(({ start }) => start <= 4)!;
  const remaining = entities.map((entity) => ({
    ...entity,
    mentions: entity.mentions
      .filter(({ start }) => start >= from)
      .map((mention) => shiftSpan(mention, -from)),
  }));
  return [
    withLead(
      { ...document, text: text.slice(from), entities: remaining, facts: kept },
      text.slice(name.start, name.end),
      subject,
    ),
  ];
}
