import type { Span } from "../documents/Span.ts";

export interface Mention extends Span {
  type: string;
  confidence: number;
  /** Numbers the document's own entities from 0. Mentions of one thing share a number. */
  entity: number;
}

/** One place where a document states a fact. */
export interface StatedFact {
  /** An index into the extraction's mentions, as is `object`. */
  subject: number;
  relation: string;
  object: number;
  confidence: number;
  /** The sentences that state it. */
  quote: Span;
}

/** All that a model found in one document. */
export interface Extraction {
  /** The version of the model. */
  model: string;
  /** Cover the whole text, in order, without overlap. A mention belongs to the one that it starts in. */
  chunks: Span[];
  /** In reading order. */
  mentions: Mention[];
  /** Every fact down to a low floor of confidence, so that a new threshold needs no model. */
  facts: StatedFact[];
  /** The length of the text in the model's tokens. */
  tokens: number;
}
