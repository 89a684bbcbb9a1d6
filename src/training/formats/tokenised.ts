// Formats that give tokens, and facts between exact spans of them.
import { z } from "zod";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { joinTokens } from "./joinTokens.ts";
import { jsonFormat, type Refuse } from "./jsonRecords.ts";

const index = z.int().nonnegative();
const label = z.string().min(1);
const Sentence = z.object({
  tokens: z.array(z.string()),
  relations: z.array(z.object({ head: index, tail: index, type: label })),
});
const TokenSpan = z.object({ start: index, end: index, type: label });
type TokenSpan = z.infer<typeof TokenSpan>;

function fromSpans(
  { tokens, relations }: z.infer<typeof Sentence>,
  spans: TokenSpan[],
  refuse: Refuse,
): LabelledDocument {
  const { text, place } = joinTokens(tokens);
  return {
    text,
    entities: spans.map(({ start, end, type }) => ({
      type,
      mentions: [place(start, end) ?? refuse(`there are no tokens ${start} to ${end}`)],
    })),
    facts: relations.map(({ head, tail, type }) => ({ subject: head, relation: type, object: tail })),
  };
}

export const spert = jsonFormat(Sentence.extend({ entities: z.array(TokenSpan) }), (record, refuse) =>
  fromSpans(record, record.entities, refuse),
);

/** Tags are BILOU or BIO. */
export const conll04 = jsonFormat(
  Sentence.extend({ tags: z.array(z.string().regex(/^(O|[BILUES]-.+)$/)) }),
  (record, refuse) => {
    const { tags, tokens } = record;
    if (tags.length !== tokens.length) refuse(`there are ${tokens.length} tokens but ${tags.length} tags`);
    const spans: TokenSpan[] = [];
    for (const [position, tag] of tags.entries()) {
      if (tag === "O") continue;
      const open = spans.at(-1);
      if (/^[BUS]/.test(tag)) spans.push({ start: position, end: position + 1, type: tag.slice(2) });
      else if (open?.end === position && open.type === tag.slice(2)) open.end++;
      else refuse(`the tag ${tag} of token ${position} continues no entity`);
    }
    return fromSpans(record, spans, refuse);
  },
);
