/** From 0 to 1. `gold` counts the labels, whether or not the model could have found them. */
export interface Rates {
  f1: number;
  precision: number;
  recall: number;
  gold: number;
}

/**
 * The rates at the top are the headline. For a joint extractor they are micro-averaged over facts, whatever the
 * types of their ends; for a pair classifier they are SemEval's macro-averages.
 */
export interface Scores extends Rates {
  /** For a joint extractor, the least confidence of the facts that were scored. */
  threshold?: number;
  /** Facts whose two ends also have the right types. */
  typed?: Rates;
  /** Mentions with exactly the right place and type. */
  mentions?: Rates;
  /** Facts, by how the gold facts of their document overlap. */
  byOverlap?: Record<"Normal" | "SEO" | "EPO", Rates>;
  /** For a pair classifier: the micro-average, and the macro-average when a wrong direction is forgiven. */
  micro?: Rates;
  undirected?: Rates;
  byRelation: Record<string, Rates>;
}

export class Tally {
  #right = 0;
  #found = 0;
  #gold = 0;

  /** Counts one document's answers against its labels. Repeats count once. */
  add(found: Iterable<string>, gold: Iterable<string>): void {
    const [foundKeys, goldKeys] = [new Set(found), new Set(gold)];
    this.#found += foundKeys.size;
    this.#gold += goldKeys.size;
    for (const key of foundKeys) if (goldKeys.has(key)) this.#right++;
  }

  rates(): Rates {
    const [right, found, gold] = [this.#right, this.#found, this.#gold];
    return {
      f1: (2 * right) / (found + gold || 1),
      precision: right / (found || 1),
      recall: right / (gold || 1),
      gold,
    };
  }
}

/** A fact, reduced to a string that is equal for equal facts. */
export interface Keyed {
  relation: string;
  key: string;
}

/** Tallies facts all together and by relation. */
export class FactTally {
  readonly all = new Tally();
  readonly #byRelation = new Map<string, Tally>();

  add(found: readonly Keyed[], gold: readonly Keyed[]): void {
    const keys = (facts: readonly Keyed[], only?: string) =>
      facts.filter(({ relation }) => relation === (only ?? relation)).map(({ key }) => key);
    this.all.add(keys(found), keys(gold));
    for (const relation of new Set([...gold, ...found].map((fact) => fact.relation))) {
      if (!this.#byRelation.has(relation)) this.#byRelation.set(relation, new Tally());
      this.#byRelation.get(relation)!.add(keys(found, relation), keys(gold, relation));
    }
  }

  /** The commonest first. */
  byRelation(): Record<string, Rates> {
    const rates = Array.from(this.#byRelation, ([relation, tally]) => [relation, tally.rates()] as const);
    return Object.fromEntries(rates.sort(([, a], [, b]) => b.gold - a.gold));
  }
}
