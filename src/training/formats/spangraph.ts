import { z } from "zod";
import { jsonFormat } from "./jsonRecords.ts";

const index = z.int().nonnegative();
const label = z.string().min(1);

/** Our own format: a `LabelledDocument` a line. */
export const spangraph = jsonFormat(
  z.object({
    title: z.string().optional(),
    text: z.string(),
    entities: z.array(
      z.object({ type: label, mentions: z.array(z.object({ start: index, end: index })).min(1) }),
    ),
    facts: z.array(z.object({ subject: index, relation: label, object: index })).default([]),
    negativeWeight: z.number().min(0).max(1).optional(),
  }),
  (document, refuse) => {
    for (const { start, end } of document.entities.flatMap(({ mentions }) => mentions)) {
      if (start >= end || end > document.text.length)
        refuse(`a text of ${document.text.length} UTF-16 code units has no span ${start} to ${end}`);
    }
    return document;
  },
);
