// Deep in a document its subject is only "she" or "the company". So a window can open with the subject's name.
import { fold } from "../documents/fold.ts";
import type { Span } from "../documents/Span.ts";
import type { WindowReading } from "./decodeWindow.ts";
import type { Window } from "./planWindows.ts";

/** A real mention of the document's subject. */
export interface Lead extends Span {
  text: string;
}

const SUBJECT_TYPES = ["Person", "Organization"];
const ANAPHOR =
  /\b(s?he|him|his|her|its?|we|our|the (company|firm|group|corporation|bank|business|organi[sz]ation|university|band|club))\b/i;

export const hasAnaphor = (text: string) => ANAPHOR.test(text);

const comparable = (name: string) =>
  fold(name)
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

/** The first window that holds the name which a caller or a title gives, or else the very first. */
export function openingWindow(windows: readonly Window[], hint: string): number {
  const wanted = comparable(hint);
  return Math.max(0, wanted ? windows.findIndex(({ text }) => comparable(text).includes(wanted)) : 0);
}

/**
 * The person or organisation that `hint` names or, failing that, one that the text opens with. An article on a
 * city opens with the city, and so has no lead.
 */
export function chooseLead(text: string, { mentions }: WindowReading, hint: string): Lead | undefined {
  const named = mentions.map(({ start, end, type }) => ({ start, end, type, text: text.slice(start, end) }));
  const wanted = ` ${comparable(hint)} `;
  const chosen =
    named.find(
      (mention) => SUBJECT_TYPES.includes(mention.type) && wanted.includes(` ${comparable(mention.text)} `),
    ) ?? named.find(({ type }) => type !== "Date" && type !== "Number");
  return chosen && SUBJECT_TYPES.includes(chosen.type)
    ? { start: chosen.start, end: chosen.end, text: chosen.text }
    : undefined;
}
