// Formats that give facts between names, with no offsets.
import { z } from "zod";
import { nameFinder } from "../../documents/findName.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { jsonFormat } from "./jsonRecords.ts";

/** The one type of a data set that has none. */
const UNTYPED = "Entity";

type Triple = readonly [subject: string, relation: string, object: string];

/** Each name is an entity, mentioned wherever it stands; inside a longer name only if it stands nowhere else. */
function fromNames(
  text: string,
  triples: readonly Triple[],
  types = new Map<string, string>(),
): LabelledDocument {
  const names = [
    ...new Set([...triples.flatMap(([subject, , object]) => [subject, object]), ...types.keys()]),
  ];
  const places = names.map(nameFinder(text));
  const all = places.flat();
  const entities = names.map((name, index) => {
    const own = places[index]!;
    const alone = own.filter(
      (a) => !all.some((b) => b.start <= a.start && a.end <= b.end && b.end - b.start > a.end - a.start),
    );
    return { name, type: types.get(name) ?? UNTYPED, mentions: alone.length > 0 ? alone : own };
  });
  const facts = triples.map(([subject, relation, object]) => ({
    subject: names.indexOf(subject),
    relation,
    object: names.indexOf(object),
  }));
  return { text, entities, facts };
}

const label = z.string().min(1);

export const triples = jsonFormat(
  z.object({ text: z.string(), triple_list: z.array(z.tuple([z.string(), label, z.string()])) }),
  ({ text, triple_list }) => fromNames(text, triple_list),
);

export const nyt = jsonFormat(
  z.object({
    sentText: z.string(),
    relationMentions: z.array(z.object({ em1Text: z.string(), em2Text: z.string(), label })),
    entityMentions: z.array(z.object({ text: z.string(), label })).default([]),
  }),
  ({ sentText, relationMentions, entityMentions }) =>
    fromNames(
      sentText,
      relationMentions
        .filter((mention) => mention.label !== "None")
        .map((mention) => [mention.em1Text, mention.label, mention.em2Text]),
      new Map(entityMentions.map((mention) => [mention.text, mention.label])),
    ),
);

/** DuIE 2.0 has an object for each slot; 1.0 has one plain string. */
const slots = z.union([
  z.string().transform((value): Record<string, string> => ({ "@value": value })),
  z.record(z.string(), z.string()),
]);

/** Each further slot of a predicate is a relation of its own, such as 饰演_inWork. */
export const duie = jsonFormat(
  z.object({
    text: z.string(),
    spo_list: z.array(
      z.object({
        subject: z.string(),
        subject_type: label,
        predicate: label,
        object: slots,
        object_type: slots,
      }),
    ),
  }),
  ({ text, spo_list }) => {
    const types = new Map<string, string>();
    const facts = spo_list.flatMap(({ subject, subject_type, predicate, object, object_type }) => {
      types.set(subject, subject_type);
      return Object.entries(object).map(([slot, name]): Triple => {
        if (!types.has(name)) types.set(name, object_type[slot] || UNTYPED);
        return [subject, slot === "@value" ? predicate : `${predicate}_${slot}`, name];
      });
    });
    return fromNames(text, facts, types);
  },
);
