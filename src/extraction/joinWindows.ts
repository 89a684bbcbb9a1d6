import { placeOf } from "../documents/Span.ts";
import type { WindowReading } from "./decodeWindow.ts";
import type { Extraction, Mention, StatedFact } from "./Extraction.ts";
import { linkNames } from "./linkNames.ts";

/** Puts a document's windows together. A mention counts only if the window that owns it found it. */
export function joinWindows(
  readings: readonly WindowReading[],
  model: string,
  nestedMentions: boolean,
): Extraction {
  const fullestName = linkNames(readings);
  const entities = new Map<string, number>();
  const mentions: Mention[] = [];
  const indexAt = new Map<string, number>();
  for (const { chunk, mentions: seen } of readings) {
    for (const { name, ...mention } of seen) {
      if (mention.start < chunk.start || mention.start >= chunk.end) continue;
      if (!nestedMentions && mention.start < (mentions.at(-1)?.end ?? 0)) continue;
      const fullest = fullestName(name);
      indexAt.set(
        placeOf(mention),
        mentions.push({ ...mention, entity: entities.getOrInsert(fullest, entities.size) }) - 1,
      );
    }
  }

  // Where windows overlap, two of them may state one fact with one quote.
  const facts = new Map<string, StatedFact>();
  for (const reading of readings) {
    for (const fact of reading.facts) {
      const [subject, object] = [fact.subject, fact.object].map((end) =>
        indexAt.get(placeOf(reading.mentions[end]!)),
      );
      if (subject === undefined || object === undefined) continue;
      const ends = [mentions[subject]!.entity, mentions[object]!.entity];
      const key = `${ends} ${placeOf(fact.quote)} ${fact.relation}`;
      if (ends[0] !== ends[1] && !facts.has(key)) facts.set(key, { ...fact, subject, object });
    }
  }
  return {
    model,
    chunks: readings.map(({ chunk }) => chunk),
    mentions,
    facts: [...facts.values()],
    tokens: readings.reduce((total, { tokens }) => total + tokens, 0),
  };
}
