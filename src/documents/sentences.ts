import { segment } from "sentencex";
import { paragraphs } from "./paragraphs.ts";
import { type Word, words } from "./words.ts";

export interface Sentence {
  /** Never empty. */
  words: Word[];
  opensParagraph: boolean;
}

/** Deals out all of a text's words, in order, to its sentences. */
export function* sentences(text: string): Generator<Sentence> {
  for (const { start, end } of paragraphs(text)) {
    // Line breaks become spaces, one for one, so that offsets hold.
    const paragraph = text.slice(start, end).replace(/\s/g, " ");
    const lengths = segment("en", paragraph).map((sentence) => sentence.length);
    let sentence: Sentence = { words: [], opensParagraph: true };
    let boundary = start;
    let next = 0;
    for (const word of words(paragraph, start)) {
      if (word.start >= boundary && sentence.words.length > 0) {
        yield sentence;
        sentence = { words: [], opensParagraph: false };
      }
      while (word.start >= boundary) boundary += lengths[next++] ?? Number.POSITIVE_INFINITY;
      sentence.words.push(word);
    }
    if (sentence.words.length > 0) yield sentence;
  }
}
