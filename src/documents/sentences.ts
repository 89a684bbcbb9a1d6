import { paragraphs } from "./paragraphs.ts";
import type { Span } from "./Span.ts";
import { type Word, words } from "./words.ts";

const TERMINAL = /^[\p{Sentence_Terminal}…]/u;
const CLOSING = /^["'\p{Pe}\p{Pf}]/u;
/** What cannot open a sentence. */
const CONTINUING = /^[\p{Ll}\p{Terminal_Punctuation}]/u;
/** Initials, and abbreviations that are usually followed by a name. */
const BEFORE_NAME =
  /^(\p{L}\p{M}*|Mrs?|Ms|Dr|Prof|Rev|Fr|Hon|Sen|Rep|Gov|Pres|Gen|Col|Maj|Capt|Lt|Sgt|Adm|Ste?|Mt|Ft|Bros|Ph|vs|cf)$/u;
/** Abbreviations that go on into a number or a bracket. */
const BEFORE_DETAIL =
  /^(Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec|[Nn]os?|[Vv]ol|[Ff]ig|Op|Art|pp|ca|approx|est|al|etc|Inc|Ltd|Corp|Co|Jr|Sr)$/;

export interface Sentence {
  /** Never empty. */
  words: Word[];
  opensParagraph: boolean;
}

/** Whether `next` opens a new sentence. `stop` is the index of the terminal mark among the words before it. */
function endsAt(before: readonly Word[], stop: number, next: Word): boolean {
  const mark = before[stop]!;
  if (CONTINUING.test(next.text)) return false;
  // "3.14" and "Amazon.com" go on, but Chinese and Japanese put no space after their marks.
  if (before.at(-1)!.end === next.start) return /[。！？]/.test(mark.text);
  if (mark.text !== "." || stop < before.length - 1) return true;
  const abbreviated = before[stop - 1]?.text ?? "";
  const isListNumber = stop === 1 && /^\d{1,3}$/.test(abbreviated);
  return !(
    isListNumber ||
    BEFORE_NAME.test(abbreviated) ||
    (BEFORE_DETAIL.test(abbreviated) && /^[\d(&]/.test(next.text))
  );
}

/**
 * Deals out all of a text's words, in order, to its sentences. A missed end only makes a quote longer, so where a
 * full stop is ambiguous the sentence goes on.
 */
export function* sentences(text: string): Generator<Sentence> {
  for (const { start, end } of paragraphs(text)) {
    let sentence: Sentence = { words: [], opensParagraph: true };
    let stop: number | undefined;
    for (const word of words(text.slice(start, end), start)) {
      // Closing quotes and brackets stay with the mark that they follow.
      const isCloser =
        stop !== undefined && CLOSING.test(word.text) && sentence.words.at(-1)!.end === word.start;
      if (stop !== undefined && !isCloser) {
        if (endsAt(sentence.words, stop, word)) {
          yield sentence;
          sentence = { words: [], opensParagraph: false };
        }
        stop = undefined;
      }
      if (TERMINAL.test(word.text)) stop = sentence.words.length;
      sentence.words.push(word);
    }
    if (sentence.words.length > 0) yield sentence;
  }
}

export function sentenceSpans(text: string): Span[] {
  return Array.from(sentences(text), (sentence) => ({
    start: sentence.words[0]!.start,
    end: sentence.words.at(-1)!.end,
  }));
}
