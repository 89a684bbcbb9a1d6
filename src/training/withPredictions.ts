import { overlap, samePlace } from "../documents/Span.ts";
import type { Extraction } from "../extraction/Extraction.ts";
import { type LabelledDocument, type LabelledFact, negativeWeightOf } from "./LabelledDocument.ts";

/** What a teacher knows about, and how far its silence counts as "no". */
export interface Teaching {
  types: readonly string[];
  relations: readonly string[];
  weight: number;
}

/** Joins the labelled entities that the teacher takes for one, unless a fact says that they are two. */
function withCoreference(document: LabelledDocument, { mentions }: Extraction): LabelledDocument {
  const taught = document.entities.map(
    (entity) => mentions.find((mention) => entity.mentions.some((own) => samePlace(own, mention)))?.entity,
  );
  const areTwo = (a: number, b: number) =>
    document.facts.some(
      ({ subject, object }) => [subject, object].includes(a) && [subject, object].includes(b),
    );
  const joined = taught.map((entity, index) => {
    const first = entity === undefined ? index : taught.indexOf(entity);
    return areTwo(first, index) || document.entities[first]!.type !== document.entities[index]!.type
      ? index
      : first;
  });
  return {
    ...document,
    entities: document.entities.map((entity, index) => ({
      ...entity,
      mentions: document.entities.flatMap((other, number) =>
        joined[number] === index ? other.mentions : [],
      ),
    })),
    facts: document.facts.map((fact) => ({
      ...fact,
      subject: joined[fact.subject]!,
      object: joined[fact.object]!,
    })),
  };
}

/**
 * Fills in what a document's labels leave unknown with a teacher's mentions, and with its probabilities for facts.
 * No label changes.
 */
export function withPredictions(
  labels: LabelledDocument,
  extraction: Extraction,
  teaching: Teaching,
): LabelledDocument {
  const document = labels.typeWeights ? withCoreference(labels, extraction) : labels;
  const entities = document.entities.map((entity) => ({ ...entity, mentions: [...entity.mentions] }));
  const typeWeights = new Map(Object.entries(document.typeWeights ?? {}));
  const labelled = extraction.mentions.map((mention) => {
    const exact = entities.findIndex(({ mentions }) => mentions.some((own) => samePlace(own, mention)));
    return exact >= 0
      ? exact
      : entities.findIndex(({ mentions }) => mentions.some((own) => overlap(own, mention)));
  });
  const entityOf = new Map(
    extraction.mentions.flatMap(({ entity }, index) =>
      labelled[index]! < 0 ? [] : [[entity, labelled[index]!] as const],
    ),
  );
  const ends = extraction.mentions.map(({ start, end, type, entity }, index) => {
    if (labelled[index]! >= 0) return labelled[index];
    const isDenied = document.notMentions?.some((span) => samePlace(span, { start, end }));
    if (isDenied || !teaching.types.includes(type) || (typeWeights.get(type) ?? 1) === 1) return undefined;
    const own = entityOf.getOrInsertComputed(entity, () => entities.push({ type, mentions: [] }) - 1);
    entities[own]!.mentions.push({ start, end, type });
    return own;
  });

  const open = new Set(teaching.relations.filter((relation) => negativeWeightOf(document, relation) < 1));
  const keyOf = ({ subject, relation, object }: LabelledFact) => `${[subject, object].sort()} ${relation}`;
  const known = new Set(document.facts.map(keyOf));
  const facts = [...document.facts];
  for (const { relation, confidence, ...found } of extraction.facts.toSorted(
    (a, b) => b.confidence - a.confidence,
  )) {
    const [subject, object] = [ends[found.subject], ends[found.object]];
    if (subject === undefined || object === undefined || subject === object || !open.has(relation)) continue;
    const fact = { subject, relation, object, confidence, weight: teaching.weight };
    if (!known.has(keyOf(fact))) facts.push(fact);
    known.add(keyOf(fact));
  }

  for (const type of teaching.types) typeWeights.delete(type);
  const taught = Array.from(open, (relation) => [
    relation,
    Math.max(teaching.weight, negativeWeightOf(document, relation)),
  ]);
  return {
    ...document,
    entities,
    facts,
    typeWeights: Object.fromEntries(typeWeights),
    relationWeights: { ...document.relationWeights, ...Object.fromEntries(taught) },
  };
}

/** A text about which nothing is known. */
export function unlabelled(text: string, types: readonly string[]): LabelledDocument {
  return {
    text,
    entities: [],
    facts: [],
    negativeWeight: 0,
    typeWeights: Object.fromEntries(types.map((type) => [type, 0])),
  };
}
