import { type Span, trimSpan } from "../../documents/Span.ts";

export interface JoinedTokens {
  text: string;
  /** The place of tokens `first` up to, but not including, `end`. Undefined where there are no such tokens. */
  place(first: number, end: number): Span | undefined;
}

/** Writes a data set's tokens as prose, since that is what a model will be given to read. */
export function joinTokens(tokens: readonly string[]): JoinedTokens {
  let text = "";
  const starts = tokens.map((token, index) => {
    const attached = index === 0 || /^([,.;:!?)\]%]|['’]s)$/.test(token) || /[([]$/.test(tokens[index - 1]!);
    text += attached ? token : ` ${token}`;
    return text.length - token.length;
  });

  function place(first: number, end: number): Span | undefined {
    if (first >= end || end > tokens.length) return undefined;
    // Some sets keep white space as tokens, at a mention's edge too.
    return trimSpan(text, { start: starts[first]!, end: starts[end - 1]! + tokens[end - 1]!.length });
  }
  return { text, place };
}
