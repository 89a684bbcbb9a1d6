import type { Span } from "../documents/Span.ts";
import type { Extraction } from "../extraction/Extraction.ts";
import type { Ontology } from "../networks/Ontology.ts";
import type { LabelledDocument } from "./LabelledDocument.ts";

/** Micro-averaged, from 0 to 1. `gold` counts the labels, whether or not the model could have found them. */
export interface Rates {
  f1: number;
  precision: number;
  recall: number;
  gold: number;
}

/** The rates at the top are for facts, whatever the types of their ends. */
export interface Scores extends Rates {
  threshold: number;
  /** Mentions with exactly the right place and type. */
  mentions: Rates;
  byRelation: Record<string, Rates>;
}

class Tally {
  right = 0;
  found = 0;
  gold = 0;

  add(found: Iterable<string>, gold: Iterable<string>): void {
    const [foundKeys, goldKeys] = [new Set(found), new Set(gold)];
    this.found += foundKeys.size;
    this.gold += goldKeys.size;
    for (const key of foundKeys) if (goldKeys.has(key)) this.right++;
  }

  rates(): Rates {
    const { right, found, gold } = this;
    return {
      f1: (2 * right) / (found + gold || 1),
      precision: right / (found || 1),
      recall: right / (gold || 1),
      gold,
    };
  }
}

const placeOf = ({ start, end }: Span) => `${start}-${end}`;

/**
 * A fact is right when its two spans lie exactly on mentions of the two entities of a gold fact. Repeats count
 * once, and a symmetric fact counts in either direction.
 */
export function scoreExtractions(
  documents: readonly LabelledDocument[],
  extractions: readonly Extraction[],
  ontology: Ontology,
  threshold: number,
): Scores {
  const symmetric = new Set(
    ontology.relations.filter((relation) => relation.symmetric).map(({ name }) => name),
  );
  function describe(subject: string, relation: string, object: string) {
    const ends = symmetric.has(relation) ? [subject, object].sort() : [subject, object];
    return { relation, key: JSON.stringify([relation, ...ends]) };
  }
  const [facts, mentions] = [new Tally(), new Tally()];
  const byRelation = new Map<string, Tally>();

  for (const [index, document] of documents.entries()) {
    const extraction = extractions[index]!;
    const goldMentions = document.entities.flatMap((entity, number) =>
      entity.mentions.map((mention) => ({
        place: placeOf(mention),
        type: mention.type ?? entity.type,
        number,
      })),
    );
    const entityAt = new Map(goldMentions.toReversed().map(({ place, number }) => [place, String(number)]));
    function entityOf(end: number): string {
      const mention = extraction.mentions[end]!;
      return entityAt.get(placeOf(mention)) ?? `unmatched ${document.text.slice(mention.start, mention.end)}`;
    }

    const gold = document.facts.map(({ subject, relation, object }) =>
      describe(String(subject), relation, String(object)),
    );
    const found = extraction.facts
      .filter(({ confidence }) => confidence >= threshold)
      .map(({ subject, relation, object }) => describe(entityOf(subject), relation, entityOf(object)));
    const keys = (list: typeof gold, only?: string) =>
      list.filter(({ relation }) => relation === (only ?? relation)).map(({ key }) => key);
    facts.add(keys(found), keys(gold));
    for (const relation of new Set([...gold, ...found].map((fact) => fact.relation))) {
      if (!byRelation.has(relation)) byRelation.set(relation, new Tally());
      byRelation.get(relation)!.add(keys(found, relation), keys(gold, relation));
    }
    mentions.add(
      extraction.mentions.map((mention) => `${placeOf(mention)} ${mention.type}`),
      goldMentions.map(({ place, type }) => `${place} ${type}`),
    );
  }

  const commonestFirst = [...byRelation].sort(([, a], [, b]) => b.gold - a.gold);
  return {
    ...facts.rates(),
    threshold,
    mentions: mentions.rates(),
    byRelation: Object.fromEntries(commonestFirst.map(([relation, tally]) => [relation, tally.rates()])),
  };
}
