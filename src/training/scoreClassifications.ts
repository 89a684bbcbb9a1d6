import { FactTally, type Rates, type Scores } from "./Scores.ts";

/** A null relation is SemEval's Other. */
export interface PairLabel {
  relation: string | null;
  reversed: boolean;
}

/** `found` is undefined where no answer was given. */
export interface Classified {
  gold: PairLabel;
  found: PairLabel | undefined;
}

function tally(pairs: readonly Classified[], isDirected: boolean): FactTally {
  const keyed = (label: PairLabel | undefined) =>
    label?.relation == null
      ? []
      : [{ relation: label.relation, key: `${label.relation} ${isDirected && label.reversed}` }];
  const facts = new FactTally();
  for (const { found, gold } of pairs) facts.add(keyed(found), keyed(gold));
  return facts;
}

function macroAverage(facts: FactTally): Rates {
  const present = Object.values(facts.byRelation()).filter(({ gold }) => gold > 0);
  const mean = (rate: keyof Rates) =>
    present.reduce((total, rates) => total + rates[rate], 0) / (present.length || 1);
  return {
    f1: mean("f1"),
    precision: mean("precision"),
    recall: mean("recall"),
    gold: facts.all.rates().gold,
  };
}

/**
 * The official score of SemEval-2010 Task 8: the mean F1 of the relations in the key, Other aside. A wrong
 * direction costs both precision and recall.
 */
export function scoreClassifications(pairs: readonly Classified[]): Scores {
  const directed = tally(pairs, true);
  return {
    ...macroAverage(directed),
    micro: directed.all.rates(),
    undirected: macroAverage(tally(pairs, false)),
    byRelation: directed.byRelation(),
  };
}
