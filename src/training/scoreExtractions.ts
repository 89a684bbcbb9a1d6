import { placeOf } from "../documents/Span.ts";
import type { Extraction } from "../extraction/Extraction.ts";
import { type Ontology, symmetricRelations } from "../networks/Ontology.ts";
import { isStated, type LabelledDocument, type LabelledFact, negativeWeightOf } from "./LabelledDocument.ts";
import { FactTally, type Scores, Tally } from "./Scores.ts";

/**
 * EPO: two facts have the same two entities. SEO: two facts share just one. A document can be both, and is
 * Normal if it is neither.
 */
function overlapsOf(facts: readonly LabelledFact[]) {
  const distinct = new Set(facts.map(({ subject, relation, object }) => `${subject} ${object} ${relation}`));
  const pairs = new Map(
    facts.map(({ subject, object }) => [String([subject, object].sort()), new Set([subject, object])]),
  );
  const ends = [...pairs.values()].flatMap((pair) => [...pair]);
  const [EPO, SEO] = [pairs.size < distinct.size, new Set(ends).size < ends.length];
  return { Normal: !EPO && !SEO, SEO, EPO };
}

/** Names each end of a fact by its gold entity, and gives the type to compare. */
function describeEnds(document: LabelledDocument, extraction: Extraction) {
  const goldMentions = document.entities.flatMap((entity, number) =>
    entity.mentions.map((mention) => ({
      place: placeOf(mention),
      type: mention.type ?? entity.type,
      number,
    })),
  );
  const entityAt = new Map(goldMentions.toReversed().map(({ place, number }) => [place, number]));
  const entityNamed = new Map(document.entities.map(({ name }, number) => [name, number]));
  const found = extraction.mentions.map((mention) => {
    const text = document.text.slice(mention.start, mention.end);
    return {
      entity: String(entityAt.get(placeOf(mention)) ?? entityNamed.get(text) ?? `unmatched ${text}`),
      type: mention.type,
    };
  });
  return {
    goldMentions,
    found,
    gold: document.entities.map(({ type }, number) => ({ entity: String(number), type })),
  };
}

/** A document's gold facts and those found in it, as keys. One found counts only if the labels say whether it is true. */
export function keyFacts(document: LabelledDocument, extraction: Extraction, symmetric: ReadonlySet<string>) {
  const ends = describeEnds(document, extraction);
  const describe =
    (own: typeof ends.gold) =>
    <Fact extends LabelledFact>(fact: Fact) => {
      const pair = [own[fact.subject]!, own[fact.object]!];
      if (symmetric.has(fact.relation) && pair[0]!.entity > pair[1]!.entity) pair.reverse();
      const key = JSON.stringify([fact.relation, ...pair.map(({ entity }) => entity)]);
      return {
        relation: fact.relation,
        fact,
        key,
        typedKey: `${key} ${pair.map(({ type }) => type)}`,
      };
    };
  const labelled = new Set(document.facts.map(describe(ends.gold)).map(({ key }) => key));
  return {
    goldMentions: ends.goldMentions,
    gold: document.facts.filter(isStated).map(describe(ends.gold)),
    found: extraction.facts
      .map(describe(ends.found))
      .filter(({ key, relation }) => labelled.has(key) || negativeWeightOf(document, relation) > 0),
  };
}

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
  const symmetric = symmetricRelations(ontology);
  const [facts, typed, mentions] = [new FactTally(), new Tally(), new Tally()];
  const byOverlap = { Normal: new Tally(), SEO: new Tally(), EPO: new Tally() };

  for (const [index, document] of documents.entries()) {
    const extraction = extractions[index]!;
    const { goldMentions, gold, found: all } = keyFacts(document, extraction, symmetric);
    const found = all.filter(({ fact }) => fact.confidence >= threshold);

    facts.add(found, gold);
    typed.add(
      found.map(({ typedKey }) => typedKey),
      gold.map(({ typedKey }) => typedKey),
    );
    const overlaps = overlapsOf(document.facts.filter(isStated));
    for (const kind of ["Normal", "SEO", "EPO"] as const) {
      if (overlaps[kind])
        byOverlap[kind].add(
          found.map(({ key }) => key),
          gold.map(({ key }) => key),
        );
    }
    const absent = document.entities.filter((entity) => entity.mentions.length === 0);
    mentions.add(
      extraction.mentions.map((mention) => `${placeOf(mention)} ${mention.type}`),
      [
        ...goldMentions.map(({ place, type }) => `${place} ${type}`),
        ...absent.map(({ name }) => `absent ${name}`),
      ],
    );
  }

  return {
    ...facts.all.rates(),
    threshold,
    typed: typed.rates(),
    mentions: mentions.rates(),
    byOverlap: { Normal: byOverlap.Normal.rates(), SEO: byOverlap.SEO.rates(), EPO: byOverlap.EPO.rates() },
    byRelation: facts.byRelation(),
  };
}
