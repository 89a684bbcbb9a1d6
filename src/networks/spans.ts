import { add, div, mul, sub } from "../tensor/arithmetic.ts";
import { dimValue, floor, greater, largest, maximum, pick, range, toDim, topK } from "../tensor/discrete.ts";
import { reshape, sum, unsqueeze } from "../tensor/shaping.ts";
import { dimProduct, input, type Tensor } from "../tensor/Tensor.ts";

// Spans are numbered by width, then by start: with n words, span k · n + i covers words i to i + k.

/**
 * Each is [batch, word]. `spelling` is equal for equal words. `reach` is the most words that a span starting
 * here may cover: 0 at padding.
 */
export type WordInputs = Record<"firstToken" | "lastToken" | "spelling" | "sentence" | "reach", Tensor>;

export function wordInputs(): WordInputs {
  const perWord = (name: string) => input(name, "float32", [null, null]);
  return {
    firstToken: perWord("firstToken"),
    lastToken: perWord("lastToken"),
    spelling: perWord("spelling"),
    sentence: perWord("sentence"),
    reach: perWord("reach"),
  };
}

export interface EncodedWindows {
  /** [batch, token, encoder width] */
  tokens: Tensor;
  /** [batch, token] */
  present: Tensor;
  words: WordInputs;
}

/** The bias that outputs start with: few spans are mentions, and few pairs are facts. */
export const RARE = -7;
/** The logit of 2%. A span below it is not worth a second look. */
export const CANDIDATE_FLOOR = -3.9;

/** The best of each row of logits [batch, span]: as many as any row has above the floor, and at least one. */
export function likelySpans(logits: Tensor): { values: Tensor; indices: Tensor } {
  return topK(logits, toDim(maximum(largest(sum(greater(logits, CANDIDATE_FLOOR), [1]), 0), 1)));
}

/** [batch, span]: 1 for each span that may be a mention. */
export function validSpans({ reach }: WordInputs, maxWords: number): Tensor {
  const [batch, words] = reach.shape;
  const valid = greater(unsqueeze(reach, 1), unsqueeze(range(maxWords), -1));
  return reshape(valid, [batch!, dimProduct(maxWords, words!)]);
}

/** Each has the shape of the span numbers that it describes. */
export type SpanPlaces = Record<"firstWord" | "lastWord" | "firstToken" | "lastToken", Tensor>;

/** Where the numbered spans lie. A span that is not `valid` shrinks to its first word, to stay in bounds. */
export function locateSpans(spans: Tensor, valid: Tensor, words: WordInputs): SpanPlaces {
  const count = dimValue(words.reach.shape[1]!);
  const extraWords = floor(div(add(spans, 0.5), count));
  const firstWord = sub(spans, mul(extraWords, count));
  const lastWord = add(firstWord, mul(extraWords, valid));
  return {
    firstWord,
    lastWord,
    firstToken: pick(words.firstToken, firstWord),
    lastToken: pick(words.lastToken, lastWord),
  };
}

/** [batch, k, …] → [batch, k, 1, …]: the same for every object. */
export const asSubject = (x: Tensor) => unsqueeze(x, 2);
/** [batch, k, …] → [batch, 1, k, …]: the same for every subject. */
export const asObject = (x: Tensor) => unsqueeze(x, 1);
