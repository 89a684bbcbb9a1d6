import { overlap, type Span, samePlace, trimSpan } from "../documents/Span.ts";
import { readAnnotationsOf } from "../graph/annotations.ts";
import type { Rules } from "../graph/corpora.ts";
import type { Cypher } from "../graph/Database.ts";
import { documentUid, type ExtractedDocument, readStoredDocuments } from "../graph/StoredDocument.ts";
import type { Annotation, PassageLabels, TypedSpan } from "../resolution/Annotation.ts";
import { displayName } from "../resolution/names.ts";
import { passagesAround } from "../resolution/passages.ts";
import { type ResolvedReading, readDocument } from "../resolution/readDocument.ts";
import { SpangraphError } from "../SpangraphError.ts";

/** A stored document, as the model and its annotations now read it. */
export interface OpenDocument extends ExtractedDocument {
  annotations: Annotation[];
  reading: ResolvedReading;
}

export async function openDocuments(
  cypher: Cypher,
  rules: Rules,
  uids: readonly string[],
): Promise<OpenDocument[]> {
  const [documents, annotations] = [
    await readStoredDocuments(cypher, uids),
    await readAnnotationsOf(cypher, uids),
  ];
  // A uid from a caller may be another corpus's.
  const wanted = new Set(uids);
  return documents.flatMap((document) => {
    const uid = documentUid(rules.corpus, document.id);
    const own = annotations.get(uid) ?? [];
    return wanted.has(uid)
      ? [{ ...document, annotations: own, reading: readDocument(document, own, rules) }]
      : [];
  });
}

export async function openDocument(cypher: Cypher, rules: Rules, id: string): Promise<OpenDocument> {
  const [document] = await openDocuments(cypher, rules, [documentUid(rules.corpus, id)]);
  if (document) return document;
  throw new SpangraphError(
    "DOCUMENT_NOT_FOUND",
    `The corpus has no document ${JSON.stringify(id.slice(0, 200))}; wait for its job, or check the id.`,
  );
}

/** Without white space at its edges. */
export function checkSpan({ text }: OpenDocument, { start, end }: Span): Span {
  const splitsPair = [start, end].some((offset) => /[\udc00-\udfff]/.test(text[offset] ?? ""));
  if (start >= 0 && end <= text.length && text.slice(start, end).trim() && !splitsPair)
    return trimSpan(text, { start, end });
  throw new SpangraphError(
    "SPAN_INVALID",
    `${start} to ${end} covers no whole characters of a text of ${text.length} UTF-16 code units; check the offsets.`,
  );
}

export function checkLabel(kind: "type" | "relation", name: string, { ontology }: Rules): string {
  const names = ontology[`${kind}s`].map((each) => each.name);
  if (names.includes(name)) return name;
  const near = names.find((each) => each.toLowerCase() === name.toLowerCase().replaceAll(" ", "_"));
  const remedy = near ? `did you mean ${JSON.stringify(near)}?` : "add it with updateCorpus first.";
  throw new SpangraphError(
    "LABEL_UNKNOWN",
    `The corpus's ontology has no ${kind} ${JSON.stringify(name.slice(0, 200))}; ${remedy}`,
  );
}

/** A name, and not a passage. In UTF-16 code units. */
const MAX_MENTION_LENGTH = 500;

/** A span with the type that it is given, or else that of the mention which is there. */
export function typedSpan(
  document: OpenDocument,
  given: Span & { type?: string | null },
  rules: Rules,
): TypedSpan {
  const span = checkSpan(document, given);
  if (span.end - span.start > MAX_MENTION_LENGTH)
    throw new SpangraphError(
      "SPAN_INVALID",
      `A mention may have ${MAX_MENTION_LENGTH} characters; mark only the name.`,
    );
  if (given.type != null) return { ...span, type: checkLabel("type", given.type, rules) };
  const { mentions, entities } = document.reading;
  const index = [samePlace, overlap]
    .map((matches) => mentions.findIndex((mention) => matches(mention, span)))
    .find((found) => found >= 0);
  const type = entities.find((entity) => entity.mentions.includes(index!))?.key.type;
  if (type) return { ...span, type };
  throw new SpangraphError("TYPE_REQUIRED", `${quoted(document, span)} is not a mention yet; give its type.`);
}

export const quoted = ({ text }: OpenDocument, { start, end }: Span) =>
  JSON.stringify(displayName(text.slice(start, Math.min(end, start + 100))).toWellFormed());

/** Labels, with the passages that hold them. */
export function labelsIn(
  { text }: OpenDocument,
  some: Partial<PassageLabels>,
  more: Span[] = [],
): PassageLabels {
  const { notMentions = [], mentions = [], facts = [] } = some;
  const spans = [
    ...more,
    ...notMentions,
    ...mentions,
    ...mentions.flatMap(({ replaces }) => replaces ?? []),
    ...facts.flatMap(({ subject, object, quote }) => [subject, object, quote]),
  ];
  return { ...some, passages: passagesAround(text, spans), notMentions, mentions, facts };
}
