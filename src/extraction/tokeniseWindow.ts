import { CELL_BORDER } from "../documents/paragraphs.ts";
import { isEmoji, type Word, words } from "../documents/words.ts";
import { MAX_WORD_LENGTH, type Tokenizer } from "../networks/createTokenizer.ts";
import type { TokenInputs } from "../networks/encoder.ts";
import type { WordInputs } from "../networks/spans.ts";
import { isSpaced, type Window, type WindowSentence } from "./planWindows.ts";

/** One window's row of each of the network's inputs. */
export type WindowRows = Record<keyof TokenInputs | keyof WordInputs, number[]>;

export interface TokenisedWindow {
  window: Window;
  /** The window's, after its lead. */
  sentences: WindowSentence[];
  words: Word[];
  rows: WindowRows;
}

export function letterCaseOf(word: string): number {
  if (!/^[\p{Lu}\p{Lt}]/u.test(word)) return 0;
  return word.length > 1 && !/\p{Ll}/u.test(word) ? 2 : 1;
}

export function tokeniseWindow(window: Window, tokenizer: Tokenizer): TokenisedWindow {
  const { lead } = window;
  const sentences = [
    ...(lead ? [{ start: lead.start, end: lead.end + 1, opensParagraph: true }] : []),
    ...window.sentences,
  ];
  const opening = lead ? [...words(`${lead.text}:`, lead.start)] : [];
  const all = [...opening, ...words(window.text, window.sentences[0]!.start)];
  const tokenId = [tokenizer.opening];
  const letterCase = [0];
  const [firstToken, lastToken, spelling, sentence]: [number[], number[], number[], number[]] = [
    [],
    [],
    [],
    [],
  ];
  const spellings = new Map<string, number>();
  let current = 0;

  for (const [index, word] of all.entries()) {
    if (index === opening.length ? index > 0 : word.start >= sentences[current]!.end) current++;
    sentence.push(current);
    firstToken.push(tokenId.length);
    const wordCase = letterCaseOf(word.text);
    for (const token of tokenizer.tokenise(word.text, isSpaced(word, all[index - 1]))) {
      tokenId.push(token);
      letterCase.push(wordCase);
    }
    lastToken.push(tokenId.length - 1);
    const lower = word.text.toLowerCase();
    spelling.push(spellings.getOrInsert(lower, index));
  }
  tokenId.push(tokenizer.closing);
  letterCase.push(0);

  // A span may cross the end of a sentence, which is only a guess ("St. Louis"), but not of a paragraph.
  const reach = all.map(() => 0);
  for (let index = all.length - 1, ahead = 0; index >= 0; index--) {
    const word = all[index]!;
    const isBarred =
      word.text.length > MAX_WORD_LENGTH ||
      isEmoji(word.text) ||
      word.text === CELL_BORDER.trim() ||
      index === opening.length - 1;
    ahead = isBarred ? 0 : ahead + 1;
    reach[index] = ahead;
    const { start, opensParagraph } = sentences[sentence[index]!]!;
    if (opensParagraph && start === word.start) ahead = 0;
  }

  const present = tokenId.map(() => 1);
  return {
    window,
    sentences,
    words: all,
    rows: { tokenId, letterCase, present, firstToken, lastToken, spelling, sentence, reach },
  };
}
