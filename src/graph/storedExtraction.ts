import type { Extraction } from "../extraction/Extraction.ts";

// An extraction is stored as JSON, with a tuple for each chunk, mention and fact. It is part of the graph's format.
interface Packed {
  model: string;
  tokens: number;
  chunks: [start: number, end: number][];
  mentions: [start: number, end: number, type: string, confidence: number, entity: number][];
  facts: [
    subject: number,
    relation: string,
    object: number,
    confidence: number,
    start: number,
    end: number,
  ][];
}

export function packExtraction({ model, tokens, chunks, mentions, facts }: Extraction): string {
  return JSON.stringify({
    model,
    tokens,
    chunks: chunks.map(({ start, end }) => [start, end]),
    mentions: mentions.map(({ start, end, type, confidence, entity }) => [
      start,
      end,
      type,
      confidence,
      entity,
    ]),
    facts: facts.map(({ subject, relation, object, confidence, quote }) => [
      subject,
      relation,
      object,
      confidence,
      quote.start,
      quote.end,
    ]),
  } satisfies Packed);
}

export function unpackExtraction(json: string): Extraction {
  const { model, tokens, chunks, mentions, facts }: Packed = JSON.parse(json);
  return {
    model,
    tokens,
    chunks: chunks.map(([start, end]) => ({ start, end })),
    mentions: mentions.map(([start, end, type, confidence, entity]) => ({
      start,
      end,
      type,
      confidence,
      entity,
    })),
    facts: facts.map(([subject, relation, object, confidence, start, end]) => ({
      subject,
      relation,
      object,
      confidence,
      quote: { start, end },
    })),
  };
}
