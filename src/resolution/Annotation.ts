import { z } from "zod";

const offset = z.int().nonnegative();
const Place = z.object({ start: offset, end: offset });
const TypedSpan = Place.extend({ type: z.string() });
export type TypedSpan = z.infer<typeof TypedSpan>;

/** What a person says about some passages of one document. Offsets are UTF-16 code units into the document. */
export const PassageLabels = z.object({
  /** Whole sentences, which hold every span below. The labels move with them when the document is replaced. */
  passages: z.array(z.object({ start: offset, text: z.string() })),
  /** The passages have no other mentions of these types, and state no other facts of these relations. */
  complete: z.object({ types: z.array(z.string()), relations: z.array(z.string()) }).optional(),
  notMentions: z.array(Place).default([]),
  /** Those with the same `entity` name one thing. */
  mentions: z.array(TypedSpan.extend({ entity: offset.optional(), replaces: Place.optional() })).default([]),
  facts: z
    .array(
      z.object({
        subject: TypedSpan,
        relation: z.string(),
        object: TypedSpan,
        quote: Place,
        isTrue: z.boolean(),
      }),
    )
    .default([]),
});
export type PassageLabels = z.infer<typeof PassageLabels>;

const Key = z.object({ name: z.string(), type: z.string(), scope: z.string().nullable() });

/** What a person says about entities or a fact, by their ids. It also covers documents that are yet to come. */
export const Decision = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("move"),
    from: z.string(),
    to: Key,
    /** Only the mentions in these documents, and by these normalised names. */
    documents: z.array(z.string()).optional(),
    names: z.array(z.string()).optional(),
    /** The name that `to` is given. */
    name: z.string().optional(),
  }),
  z.object({ kind: z.literal("rename"), entity: z.string(), name: z.string() }),
  z.object({ kind: z.literal("distinct"), entities: z.array(z.string()) }),
  z.object({ kind: z.literal("reject"), subject: z.string(), relation: z.string(), object: z.string() }),
]);
export type Decision = z.infer<typeof Decision>;

export const ANNOTATION_KINDS = [
  "ACCEPT",
  "REJECT",
  "CORRECT",
  "ADD_FACT",
  "ADD_MENTION",
  "CHANGE_MENTION",
  "REMOVE_MENTION",
  "COMPLETE",
  "IMPORT",
  "MERGE",
  "REFUSE_MERGE",
  "SPLIT",
  "RENAME",
  "RETYPE",
] as const;

/** It is part of the format of the graph, and of a dump. */
export const Annotation = z.object({
  id: z.string(),
  /** Ascends within a corpus. Where two disagree, the later one stands. */
  sequence: offset,
  kind: z.enum(ANNOTATION_KINDS),
  author: z.string(),
  createdAt: z.string(),
  summary: z.string(),
  state: z.enum(["ACTIVE", "STALE", "OVERRULED", "UNDONE"]),
  overruledBy: z.string().nullish(),
  documentId: z.string().nullish(),
  labels: PassageLabels.nullish(),
  decision: Decision.nullish(),
});
export type Annotation = z.infer<typeof Annotation>;

export const passageSpans = ({ passages }: PassageLabels) =>
  passages.map(({ start, text }) => ({ start, end: start + text.length }));
