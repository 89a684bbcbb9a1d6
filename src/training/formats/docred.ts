import { z } from "zod";
import { wikidataFact } from "../wikidataRelations.ts";
import { joinTokens } from "./joinTokens.ts";
import { jsonFormat } from "./jsonRecords.ts";

const TYPES = new Map(
  Object.entries({
    PER: "Person",
    ORG: "Organization",
    LOC: "Location",
    TIME: "Date",
    NUM: "Number",
    MISC: "Misc",
  }),
);

const index = z.int().nonnegative();
const Record = z.object({
  title: z.coerce.string().optional(),
  sents: z.array(z.array(z.string())),
  vertexSet: z.array(
    z.array(z.object({ sent_id: index, pos: z.tuple([index, index]), type: z.string().min(1) })).min(1),
  ),
  labels: z
    .array(z.object({ h: index, r: z.string().min(1), t: index, evidence: z.array(index).default([]) }))
    .optional(),
});

export const docred = jsonFormat(Record, ({ title, sents, vertexSet, labels }, refuse) => {
  const { text, place } = joinTokens(sents.flat());
  const firstTokens = [0];
  for (const sentence of sents) firstTokens.push(firstTokens.at(-1)! + sentence.length);

  const entities = vertexSet.map((vertex) => {
    const mentions = vertex.map(({ sent_id, pos: [first, end], type }) => {
      const offset = firstTokens[sent_id] ?? Number.POSITIVE_INFINITY;
      const span =
        place(offset + first, offset + end) ?? refuse(`sentence ${sent_id} has no tokens ${first} to ${end}`);
      return { ...span, type: TYPES.get(type) ?? type };
    });
    return { type: mentions[0]!.type, mentions };
  });
  const sentenceAt = (number: number) => place(firstTokens[number] ?? 0, firstTokens[number + 1] ?? 0) ?? [];
  const facts = (labels ?? []).map(({ h, r, t, evidence }) => ({
    ...wikidataFact(h, r, t),
    evidence: evidence.flatMap(sentenceAt),
  }));
  // A file without labels says nothing about facts, but its mentions still teach.
  return { title, text, entities, facts, ...(!labels && { negativeWeight: 0 }) };
});
