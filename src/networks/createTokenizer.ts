import { Tokenizer as HubTokenizer } from "@huggingface/tokenizers";
import { isEmoji } from "../documents/words.ts";
import { memoised } from "../memoised.ts";

/** Longer than this, a word is data rather than language; WordPiece draws the same line. */
export const MAX_WORD_LENGTH = 100;
const MAX_WORD_TOKENS = 32;

export interface Tokenizer {
  /** The ids of `[CLS]` and `[SEP]`, or whatever the encoder has in their place. */
  opening: number;
  closing: number;
  /** At least one token. `spaced` says that white space, or nothing, comes before the word. */
  tokenise(word: string, spaced: boolean): readonly number[];
}

/**
 * Tokenises a word at a time. Offsets then come from our own words, whatever the tokenizer's normaliser does,
 * a special token's name in a text stays text, and nearly every word is a look-up in the cache.
 */
export function createTokenizer(json: string): Tokenizer {
  const definition = JSON.parse(json);
  const tokenizer = new HubTokenizer(definition, {});
  const [opening, closing] = tokenizer.encode("").ids as [number, number];
  const unknown = [tokenizer.model?.unk_token_id ?? tokenizer.token_to_id("<unk>") ?? closing];
  const marksSpaces = definition.pre_tokenizer?.type === "ByteLevel";

  const encode = memoised((word): readonly number[] => {
    // An emoji is an unknown token to most encoders, which take that for part of a foreign name.
    const spelt = isEmoji(word.trimStart()) ? "." : word.normalize();
    const ids: number[] = tokenizer.encode(spelt, { add_special_tokens: false }).ids;
    return ids.length > 0 ? ids.slice(0, MAX_WORD_TOKENS) : unknown;
  });
  const tokenise = (word: string, spaced: boolean) =>
    word.length > MAX_WORD_LENGTH ? unknown : encode(marksSpaces && spaced ? ` ${word}` : word);

  return { opening, closing, tokenise };
}
