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
}

/** Gold labels, and how many of them no window can show the network. */
export interface LabelCounts {
  mentions: number;
  facts: number;
  unreachableMentions: number;
  unreachableFacts: number;
}
