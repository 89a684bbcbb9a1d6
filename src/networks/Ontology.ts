export interface Relation {
  name: string;
  /** The Wikidata property, where there is one. */
  property?: string;
  /** True of both directions at once, so that one edge says it. */
  symmetric?: boolean;
}

/** The labels that a model gives, in the order of its outputs. */
export interface Ontology {
  types: string[];
  relations: Relation[];
}
