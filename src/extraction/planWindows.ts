import type { Span } from "../documents/Span.ts";
import { sentences } from "../documents/sentences.ts";
import type { Word } from "../documents/words.ts";
import type { Tokenizer } from "../networks/createTokenizer.ts";
import type { Lead } from "./lead.ts";

/** Attention costs the square of a window's length, and overlap costs more the shorter it is. */
const USUAL_WINDOW_TOKENS = 256;
/** A sentence longer than this share of a window is read in pieces of half that. */
const LONGEST_SENTENCE = 1 / 2;

/** A window this full stops at the end of a paragraph, where less is lost and no overlap is needed. */
const FULL_ENOUGH = 0.3;
/** A paragraph's last sentence is still read again if it is this short, since it may be a heading. */
const HEADING_TOKENS = 12;

export interface WindowSentence extends Span {
  opensParagraph: boolean;
}

/** What the network reads at once. Offsets are into the document. */
export interface Window {
  /** From the start of the first sentence to the end of the last. */
  text: string;
  sentences: WindowSentence[];
  /** Read before the text, as a sentence of its own. */
  lead?: Lead;
  /** The window's chunk. Mentions that start here are its own; the rest is context from its neighbours. */
  chunk: Span;
  /** In the chunk alone. */
  tokens: number;
}

interface Piece extends WindowSentence {
  tokens: number;
  /** The next piece continues this one's sentence. */
  runsOn: boolean;
}

/** Whether white space, or nothing, comes before the word. */
export const isSpaced = (word: Word, previous: Word | undefined) => previous?.end !== word.start;

function* pieces(text: string, tokenizer: Tokenizer, longest: number): Generator<Piece> {
  let previous: Word | undefined;
  for (const { words, opensParagraph } of sentences(text)) {
    const counts = words.map((word) => {
      const { length } = tokenizer.tokenise(word.text, isSpaced(word, previous));
      previous = word;
      return length;
    });
    const limit = counts.reduce((a, b) => a + b) > longest ? longest / 2 : longest;
    let piece: Piece = { start: words[0]!.start, end: 0, opensParagraph, tokens: 0, runsOn: false };
    for (const [index, { start, end }] of words.entries()) {
      if (piece.tokens > 0 && piece.tokens + counts[index]! > limit) {
        yield { ...piece, runsOn: true };
        piece = { start, end, opensParagraph: false, tokens: 0, runsOn: false };
      }
      piece.end = end;
      piece.tokens += counts[index]!;
    }
    yield piece;
  }
}

/** The end of the run of pieces from `first` that fits in `room` tokens. It takes at least one. */
function chooseEnd(all: readonly Piece[], first: number, room: number): number {
  let [end, tokens] = [first + 1, all[first]!.tokens];
  let paragraphEnd: number | undefined;
  for (; end < all.length; end++) {
    if (all[end]!.opensParagraph && tokens >= FULL_ENOUGH * room) paragraphEnd = end;
    tokens += all[end]!.tokens;
    if (tokens > room) return paragraphEnd ?? end;
  }
  return end;
}

/**
 * Cuts a text into windows whose chunks cover it. Inside a paragraph, a window opens with the sentence before its
 * chunk, and it goes on past a chunk that ends in mid-sentence, so that no name is lost at a cut. A text that
 * the encoder can take whole is not cut.
 */
export function planWindows(text: string, tokenizer: Tokenizer, encoderTokens: number): Window[] {
  // [CLS] and [SEP] take two places, and a window's first word may tokenise differently on its own.
  const capacity = encoderTokens - 8;
  const usual = Math.min(USUAL_WINDOW_TOKENS, Math.floor(capacity * 0.8));
  const all = [...pieces(text, tokenizer, usual * LONGEST_SENTENCE)];
  const tokensIn = (some: Piece[]) => some.reduce((tokens, piece) => tokens + piece.tokens, 0);
  const limit = tokensIn(all) <= capacity ? capacity : usual;
  const windows: Window[] = [];

  for (let first = 0; first < all.length;) {
    const before = all[first - 1];
    const context =
      before && (!all[first]!.opensParagraph || before.tokens <= HEADING_TOKENS) ? [before] : [];
    const end = chooseEnd(all, first, limit - tokensIn(context));
    const own = all.slice(first, end);
    const read = [...context, ...own, ...(own.at(-1)!.runsOn ? [all[end]!] : [])];
    windows.push({
      text: text.slice(read[0]!.start, read.at(-1)!.end),
      sentences: read.map(({ start, end, opensParagraph }) => ({ start, end, opensParagraph })),
      chunk: { start: first === 0 ? 0 : own[0]!.start, end: all[end]?.start ?? text.length },
      tokens: tokensIn(own),
    });
    first = end;
  }
  return windows;
}
