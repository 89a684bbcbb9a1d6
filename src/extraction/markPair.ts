import { indexAt, type Span, shiftSpan } from "../documents/Span.ts";
import { sentenceSpans } from "../documents/sentences.ts";
import { words } from "../documents/words.ts";
import type { Tokenizer } from "../networks/createTokenizer.ts";
import type { EncoderConfig, TokenInputs } from "../networks/encoder.ts";
import { type PcnnConfig, PIECES, type Piece } from "../networks/pcnn.ts";
import { letterCaseOf } from "./tokeniseWindow.ts";

export const MAX_PAIR_TOKENS = 128;
/** In UTF-16 code units. A text up to this long is read whole; of a longer one, only a pair's sentences. */
const SHORT_TEXT = 400;
const MARKERS = { first: "$", second: "#" };

export type Pair = readonly [subject: Span, object: Span];
type Marking = Pick<PcnnConfig, "orderedPairs">;
export type PairRows = Record<keyof TokenInputs | Piece, number[]>;

/** A pair with the words around it. Offsets are into `text`. */
export interface PairInContext {
  text: string;
  pair: Pair;
}

/** Whether the object is the first entity. */
export const isReversed = ([subject, object]: Pair, { orderedPairs }: Marking) =>
  !orderedPairs && (object.start - subject.start || subject.end - object.end) < 0;

/** Finds, for any pair in a text, the sentences that hold it. */
export function sentenceFinder(text: string): (pair: Pair) => Span & { count: number } {
  const starts = [
    0,
    ...sentenceSpans(text)
      .slice(1)
      .map(({ start }) => start),
    text.length,
  ];
  return ([a, b]) => {
    const [first, last] = [
      indexAt(starts, Math.min(a.start, b.start)),
      indexAt(starts, Math.max(a.end, b.end) - 1),
    ];
    return { start: starts[first]!, end: starts[last + 1]!, count: last - first + 1 };
  };
}

export function cutOut(text: string, { start, end }: Span, pair: Pair): PairInContext {
  return { text: text.slice(start, end), pair: [shiftSpan(pair[0], -start), shiftSpan(pair[1], -start)] };
}

export function inContext(text: string, pairs: readonly Pair[]): PairInContext[] {
  if (text.length <= SHORT_TEXT) return pairs.map((pair) => ({ text, pair }));
  const sentencesOf = sentenceFinder(text);
  return pairs.map((pair) => cutOut(text, sentencesOf(pair), pair));
}

/** Cuts the longest parts down to one length that fits. Each keeps the tokens nearest to a marker. */
function shorten<T>(parts: T[][], budget: number): T[][] {
  let cap = budget;
  while (parts.reduce((total, part) => total + Math.min(part.length, cap), 0) > budget) cap--;
  return parts.map((part, index) => {
    if (part.length <= cap) return part;
    const head = index === 0 ? 0 : index === parts.length - 1 ? cap : Math.ceil(cap / 2);
    return [...part.slice(0, head), ...part.slice(part.length - (cap - head))];
  });
}

/** `[CLS] … $ first $ … # second # … [SEP]`, with a mask for each piece. The two spans may overlap. */
export function markPair(
  { text, pair }: PairInContext,
  tokenizer: Tokenizer,
  { encoder, network }: { encoder: Pick<EncoderConfig, "maxTokens">; network: Marking },
): PairRows {
  const [first, second] = isReversed(pair, network) ? [pair[1], pair[0]] : pair;
  const spans = { first, second };
  const markers = (["first", "second"] as const)
    .flatMap((name) =>
      [spans[name].start, spans[name].end].map((at) => ({
        at,
        tokens: tokenizer.tokenise(MARKERS[name], true),
      })),
    )
    .sort((a, b) => a.at - b.at);
  const bounds = [0, ...markers.map(({ at }) => at), text.length];
  const stretches = bounds.slice(1).map((end, index) => ({ start: bounds[index]!, end }));
  const parts = stretches.map(({ start, end }) =>
    [...words(text.slice(start, end), start)].flatMap((word) =>
      tokenizer
        .tokenise(word.text, !text[word.start - 1]?.trim())
        .map((id) => ({ id, letterCase: letterCaseOf(word.text) })),
    ),
  );

  const rows: PairRows = {
    tokenId: [],
    letterCase: [],
    present: [],
    left: [],
    first: [],
    middle: [],
    second: [],
    right: [],
  };
  function append(id: number, letterCase = 0, pieces: Piece[] = []): void {
    rows.tokenId.push(id);
    rows.letterCase.push(letterCase);
    rows.present.push(1);
    for (const piece of PIECES) rows[piece].push(Number(pieces.includes(piece)));
  }

  append(tokenizer.opening);
  const budget =
    Math.min(MAX_PAIR_TOKENS, encoder.maxTokens) - 2 - markers.flatMap(({ tokens }) => tokens).length;
  for (const [index, part] of shorten(parts, budget).entries()) {
    const { start, end } = stretches[index]!;
    const entities = (["first", "second"] as const).filter(
      (name) => spans[name].start <= start && end <= spans[name].end,
    );
    const context = index === 0 ? "left" : index === markers.length ? "right" : "middle";
    for (const { id, letterCase } of part) append(id, letterCase, entities.length > 0 ? entities : [context]);
    for (const id of markers[index]?.tokens ?? []) append(id);
  }
  append(tokenizer.closing);
  return rows;
}
