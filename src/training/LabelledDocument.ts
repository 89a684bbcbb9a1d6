import type { Span } from "../documents/Span.ts";

export interface LabelledEntity {
  type: string;
  /** Set where the data set gives a name and no offsets. Any span with this text then counts as right. */
  name?: string;
  /** Empty for a name that the data set gives but the text does not hold. */
  mentions: (Span & { type?: string })[];
}

export interface LabelledFact {
  /** An index into the document's entities, as is `object`. */
  subject: number;
  relation: string;
  object: number;
  /** How likely it is to be stated: 0 for one known to be false. 1, unless given. */
  confidence?: number;
  /** How much it counts in training. 1, unless given. */
  weight?: number;
  /** The sentences that support it, where the data set says. */
  evidence?: Span[];
}

/** What every data set format is read into. */
export interface LabelledDocument {
  title?: string;
  text: string;
  entities: LabelledEntity[];
  facts: LabelledFact[];
  /** How far an unlabelled pair counts as false, from 0 to 1. Leave it out where the labels are complete. */
  negativeWeight?: number;
  /** The same, for single relations. */
  relationWeights?: Record<string, number>;
  /** How far an unlabelled span counts as no mention, for the types whose mentions are not all labelled. */
  typeWeights?: Record<string, number>;
  /** Spans known to be no mention. */
  notMentions?: Span[];
}

export const isStated = ({ confidence = 1 }: LabelledFact) => confidence >= 0.5;

/** How far a pair with no label counts as not having this relation. */
export function negativeWeightOf(
  { negativeWeight = 1, relationWeights = {} }: LabelledDocument,
  relation: string,
): number {
  return Object.hasOwn(relationWeights, relation) ? relationWeights[relation]! : negativeWeight;
}

/** Gold labels, and how many of them no window can show the network. */
export interface LabelCounts {
  mentions: number;
  facts: number;
  unreachableMentions: number;
  unreachableFacts: number;
}
