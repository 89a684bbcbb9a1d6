// Label Studio's JSON export. Its offsets count code points.
import { z } from "zod";
import { nearestPair } from "../../documents/findName.ts";
import { trimSpan } from "../../documents/Span.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { jsonFormat } from "./jsonRecords.ts";

const Result = z.object({
  type: z.string(),
  id: z.coerce.string().optional(),
  value: z
    .object({ start: z.unknown(), end: z.unknown(), text: z.unknown(), labels: z.array(z.string()) })
    .partial()
    .optional(),
  from_id: z.coerce.string().optional(),
  to_id: z.coerce.string().optional(),
  direction: z.string().optional(),
  labels: z.array(z.string()).nullish(),
});
const Task = z.object({
  data: z.record(z.string(), z.unknown()),
  annotations: z
    .array(z.object({ was_cancelled: z.boolean().optional(), result: z.array(Result) }))
    .default([]),
});

/** The UTF-16 offset of each code point, and of the end. */
function unitOffsets(text: string): number[] {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1)! + character.length);
  return offsets;
}

export const labelStudio = jsonFormat(Task, ({ data, annotations }, refuse) => {
  const texts = Object.values(data).filter((value) => typeof value === "string");
  const text =
    typeof data.text === "string"
      ? data.text
      : texts.length === 1
        ? texts[0]!
        : refuse('its data needs a field "text"');
  const last = annotations.findLast((annotation) => !annotation.was_cancelled);
  const results = last?.result ?? [];
  const units = unitOffsets(text);
  const regions = results.filter(({ type, value }) => type === "labels" && value?.labels?.[0]);
  const entities = regions.map(({ value }) => {
    const [start, end] = [Number(value!.start), Number(value!.end)];
    // Older releases counted UTF-16 code units.
    const readings = [
      { start: units[start]!, end: units[end]! },
      { start, end },
    ].filter((span) => span.start < span.end && span.end <= text.length);
    const span =
      readings.find((each) => text.slice(each.start, each.end) === value!.text) ??
      readings[0] ??
      refuse(`the text has no span ${start} to ${end}`);
    return { type: value!.labels![0]!, mentions: [trimSpan(text, span)] };
  });
  const facts = results
    .filter(({ type }) => type === "relation")
    .flatMap(({ from_id, to_id, direction, labels }) => {
      const [from, to] = [from_id, to_id].map((id) => regions.findIndex((region) => region.id === id)) as [
        number,
        number,
      ];
      if (from < 0 || to < 0 || !labels?.length)
        refuse(`the relation from ${from_id} to ${to_id} needs a label, and a labelled region at each end`);
      const pairs = [
        ...(direction === "left" ? [] : [{ subject: from, object: to }]),
        ...(direction === "left" || direction === "bi" ? [{ subject: to, object: from }] : []),
      ];
      return labels!.flatMap((relation) => pairs.map((pair) => ({ ...pair, relation })));
    });
  return { text, entities, facts, ...(!last && { negativeWeight: 0 }) };
});

export function toLabelStudio({ text, entities, facts }: LabelledDocument): object {
  const points = new Map(unitOffsets(text).map((unit, point) => [unit, point]));
  const idOf = ({ start, end }: { start: number; end: number }) => `${start}-${end}`;
  const regions = entities.flatMap(({ type, mentions }) =>
    mentions.map((mention) => ({
      id: idOf(mention),
      type: "labels",
      from_name: "label",
      to_name: "text",
      value: {
        start: points.get(mention.start),
        end: points.get(mention.end),
        text: text.slice(mention.start, mention.end),
        labels: [type],
      },
    })),
  );
  const relations = facts.map(({ subject, relation, object }) => {
    const [from, to] = nearestPair(entities[subject]!.mentions, entities[object]!.mentions)!;
    return { type: "relation", from_id: idOf(from), to_id: idOf(to), direction: "right", labels: [relation] };
  });
  return { data: { text }, annotations: [{ result: [...regions, ...relations] }] };
}
