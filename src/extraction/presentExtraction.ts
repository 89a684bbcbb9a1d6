import type { Extraction } from "./Extraction.ts";

export interface ExtractedMention {
  text: string;
  type: string;
  start: number;
  end: number;
  confidence: number;
  entity: number;
}

export interface ExtractedFact {
  subject: ExtractedMention;
  relation: string;
  object: ExtractedMention;
  confidence: number;
  quote: { text: string; start: number; end: number };
}

export interface PresentedExtraction {
  model: string;
  mentions: ExtractedMention[];
  facts: ExtractedFact[];
}

/** An extraction as the API and the command line give it: with its words, and only the confident facts. */
export function presentExtraction(
  text: string,
  extraction: Extraction,
  minConfidence: number,
): PresentedExtraction {
  const mentions = extraction.mentions.map((mention) => ({
    text: text.slice(mention.start, mention.end),
    ...mention,
  }));
  const facts = extraction.facts
    .filter(({ confidence }) => confidence >= minConfidence)
    .map(({ subject, relation, object, confidence, quote }) => ({
      subject: mentions[subject]!,
      relation,
      object: mentions[object]!,
      confidence,
      quote: { text: text.slice(quote.start, quote.end), ...quote },
    }));
  return { model: extraction.model, mentions, facts };
}
