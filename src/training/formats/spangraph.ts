import { z } from "zod";
import { jsonFormat } from "./jsonRecords.ts";

const index = z.int().nonnegative();
const label = z.string().min(1);
const share = z.number().min(0).max(1);

/** Our own format: a `LabelledDocument` a line. */
export const spangraph = jsonFormat(
  z.object({
    title: z.string().optional(),
    text: z.string(),
    entities: z.array(
      z.object({ type: label, mentions: z.array(z.object({ start: index, end: index })).min(1) }),
    ),
    facts: z
      .array(z.object({ subject: index, relation: label, object: index, confidence: share.optional() }))
      .default([]),
    negativeWeight: share.optional(),
    relationWeights: z.record(label, share).optional(),
    typeWeights: z.record(label, share).optional(),
    notMentions: z.array(z.object({ start: index, end: index })).optional(),
  }),
  (document, refuse) => {
    for (const { start, end } of [
      ...document.entities.flatMap(({ mentions }) => mentions),
      ...(document.notMentions ?? []),
    ]) {
      if (start >= end || end > document.text.length)
        refuse(`a text of ${document.text.length} UTF-16 code units has no span ${start} to ${end}`);
    }
    return document;
  },
);
