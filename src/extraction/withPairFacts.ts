import { type Span, shiftSpan } from "../documents/Span.ts";
import { FACT_FLOOR, rounded } from "./confidence.ts";
import type { WindowReading } from "./decodeWindow.ts";
import type { StatedFact } from "./Extraction.ts";
import { cutOut } from "./markPair.ts";
import type { PairClassifier } from "./openPairClassifier.ts";
import type { WindowReader } from "./openWindowReader.ts";
import type { Window } from "./planWindows.ts";

/** Keeps a reader's mentions, and takes the facts from a classifier run on every two that share a sentence. */
export function withPairFacts(reader: WindowReader, classifier: PairClassifier): WindowReader {
  async function factsOf(
    { text, sentences, chunk }: Window,
    { mentions }: WindowReading,
  ): Promise<StatedFact[]> {
    const offset = sentences[0]!.start;
    const facts: StatedFact[] = [];
    for (const { start, end } of sentences.filter(
      (sentence) => sentence.start >= chunk.start && sentence.start < chunk.end,
    )) {
      const inside = [...mentions.keys()].filter(
        (index) => mentions[index]!.start >= start && mentions[index]!.end <= end,
      );
      const pairs = inside.flatMap((a) =>
        inside
          .filter((b) => a < b && mentions[a]!.entity !== mentions[b]!.entity)
          .map((b) => [a, b] as const),
      );
      const inWindow = (span: Span) => shiftSpan(span, -offset);
      const answers = await classifier.classify(
        pairs.map(([a, b]) =>
          cutOut(text, inWindow({ start, end }), [inWindow(mentions[a]!), inWindow(mentions[b]!)]),
        ),
      );
      for (const [index, [a, b]] of pairs.entries()) {
        for (const { relation, reversed, confidence } of answers[index]!) {
          if (relation === null || confidence < FACT_FLOOR) continue;
          const [subject, object] = reversed ? [b, a] : [a, b];
          facts.push({ subject, relation, object, confidence: rounded(confidence), quote: { start, end } });
        }
      }
    }
    return facts;
  }

  return {
    ...reader,
    readsLead: false,
    async read(batch) {
      const readings = await reader.read(batch);
      for (const [index, reading] of readings.entries())
        reading.facts = await factsOf(batch[index]!, reading);
      return readings;
    },
    async close() {
      await reader.close();
      await classifier.close();
    },
  };
}
