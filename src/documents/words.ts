import type { Span } from "./Span.ts";

// A word is a run of letters and digits, or else one character with whatever combines with it. So each CJK
// character, punctuation mark and emoji is a word, and "[SEP]" is three. Runs are bounded because the regular
// expression engine's stack grows with them.
const WORD =
  /[[\p{L}\p{N}]--[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]][[\p{L}\p{N}\p{M}\u00ad]--[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]]{0,999}|\p{RI}{2}|[^\s\p{Cc}\p{Cf}](?:[\p{M}\p{Emoji_Modifier}]|\u200d\p{Extended_Pictographic}){0,99}/gv;

export interface Word extends Span {
  text: string;
}

/** Every visible character belongs to exactly one word. `offset` is added to each position. */
export function* words(text: string, offset = 0): Generator<Word> {
  for (const { 0: word, index } of text.matchAll(WORD)) {
    yield { text: word, start: offset + index, end: offset + index + word.length };
  }
}

export const isEmoji = (word: string) =>
  /^\p{Emoji_Presentation}|^\p{Extended_Pictographic}\ufe0f/u.test(word);
