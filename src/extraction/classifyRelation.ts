import { checkText } from "../documents/checkText.ts";
import { nameFinder, nearestPair } from "../documents/findName.ts";
import type { Span } from "../documents/Span.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { ExtractOptions, Extractor } from "./Extractor.ts";
import { inContext } from "./markPair.ts";
import type { RelationScore } from "./openPairClassifier.ts";

export interface RelationQuestion {
  text: string;
  /** Words of the text. Where they occur more than once, the nearest two are taken, unless a start is given. */
  subject: string;
  object: string;
  subjectStart?: number | null;
  objectStart?: number | null;
}

/** The likeliest answer, with all of them in `scores`. */
export interface Classification extends RelationScore {
  subject: Span & { text: string };
  object: Span & { text: string };
  scores: RelationScore[];
  model: string;
}

export async function classifyRelation(
  extractor: Extractor,
  question: RelationQuestion,
  options?: ExtractOptions,
): Promise<Classification> {
  const { text } = question;
  checkText(text);
  const find = nameFinder(text);
  function placesOf(name: string, start: number | null | undefined): Span[] {
    const isAtStart = start != null && start >= 0 && name.trim() !== "" && text.startsWith(name, start);
    const places = start == null ? find(name) : isAtStart ? [{ start, end: start + name.length }] : [];
    if (places.length > 0) return places;
    const where = start == null ? "as whole words" : `at offset ${start}`;
    throw new SpangraphError(
      "NAME_NOT_FOUND",
      `The text does not hold ${JSON.stringify(name.slice(0, 100))} ${where}; copy it from the text.`,
    );
  }

  const pair = nearestPair(
    placesOf(question.subject, question.subjectStart),
    placesOf(question.object, question.objectStart),
  );
  if (!pair)
    throw new SpangraphError(
      "PAIR_INVALID",
      "The subject and the object are the same words; give two different places in the text.",
    );
  const scores = (await extractor.classify(inContext(text, [pair]), options))[0]!;
  const [subject, object] = pair.map((span) => ({ ...span, text: text.slice(span.start, span.end) }));
  return { ...scores[0]!, subject: subject!, object: object!, scores, model: extractor.model.version };
}
