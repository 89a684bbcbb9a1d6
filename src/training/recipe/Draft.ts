import { overlap, type Span, shiftSpan } from "../../documents/Span.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";

/** One end of a fact: a mention, or the document's subject where the text only refers to it. */
export type End = (Span | { lead: string }) & { type: string };

export interface DraftFact {
  subject: End;
  relation: string;
  object: End;
  confidence?: number;
}

export const leadLine = (name: string) => `${name}:\n\n`;

/** Opens a document with a lead. It names the entity numbered `entity`, or a new one of that type. */
export function withLead(
  document: LabelledDocument,
  name: string,
  entity: number | string,
): LabelledDocument {
  const line = leadLine(name);
  const entities = document.entities.map((each) => ({
    ...each,
    mentions: each.mentions.map((mention) => shiftSpan(mention, line.length)),
  }));
  if (typeof entity === "string") entities.push({ type: entity, mentions: [] });
  entities.at(typeof entity === "string" ? -1 : entity)!.mentions.unshift({ start: 0, end: name.length });
  return {
    ...document,
    text: line + document.text,
    entities,
    facts: document.facts.map(({ evidence, ...fact }) => fact),
  };
}

/** Some sets take a possessive or an abbreviation into a name. */
const TAIL = /['’]s$| \([^()]*\)$/;

/** A document that is known only in these facts, and in having no others of the `complete` relations. */
export function fromFacts(
  text: string,
  drafts: readonly DraftFact[],
  complete: readonly string[],
  types: readonly string[],
): LabelledDocument {
  const entities: LabelledDocument["entities"] = [];
  let lead: { name: string; entity: number } | undefined;
  function numberOf({ type, ...given }: End): number {
    if ("lead" in given) {
      lead ??= { name: given.lead, entity: entities.push({ type, mentions: [] }) - 1 };
      return lead.entity;
    }
    const wordsOf = ({ start, end }: Span) => text.slice(start, end);
    const end = { start: given.start, end: given.start + wordsOf(given).replace(TAIL, "").length };
    const known = entities.findIndex(({ mentions }) =>
      mentions.some((own) => overlap(own, end) || wordsOf(own) === wordsOf(end)),
    );
    const number = known < 0 ? entities.push({ type, mentions: [] }) - 1 : known;
    const { mentions } = entities[number]!;
    if (!mentions.some((own) => overlap(own, end))) mentions.push(end);
    return number;
  }
  const facts = drafts.map((draft) => ({
    ...draft,
    subject: numberOf(draft.subject),
    object: numberOf(draft.object),
  }));
  const document = {
    text,
    entities,
    facts,
    negativeWeight: 0,
    relationWeights: Object.fromEntries(complete.map((relation) => [relation, 1])),
    typeWeights: Object.fromEntries(types.map((type) => [type, 0])),
  };
  return lead ? withLead(document, lead.name, lead.entity) : document;
}
