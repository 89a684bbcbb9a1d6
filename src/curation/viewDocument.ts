import { placeOf, type Span } from "../documents/Span.ts";
import type { Rules } from "../graph/corpora.ts";
import type { Cypher } from "../graph/Database.ts";
import { projectDocument, type StoredEvidence } from "../graph/projectDocument.ts";
import { readTallies } from "../graph/updateNames.ts";
import { tallyNames } from "../resolution/blocks.ts";
import type { OpenDocument } from "./OpenDocument.ts";

export interface MarkedMention extends Span {
  text: string;
  type: string;
  confidence: number;
  entityId: string;
}

/** The mentions and evidence that a document has in the graph, or would have at another threshold. */
export async function viewDocument(
  cypher: Cypher,
  rules: Rules,
  document: OpenDocument,
  threshold = rules.threshold,
) {
  const { reading } = document;
  const tallies = await readTallies(cypher, rules.corpus, [
    ...tallyNames(reading.entities, reading.mentions).keys(),
  ]);
  const { links, evidence } = projectDocument(document, reading, { ...rules, threshold }, tallies);
  const mentions = links.flatMap(({ entity, mentions: { names, starts, ends, confidences } }) =>
    names.map(
      (text, index): MarkedMention => ({
        text,
        start: starts[index]!,
        end: ends[index]!,
        confidence: confidences[index]!,
        type: entity.key.type,
        entityId: entity.id,
      }),
    ),
  );
  const keyOf = (relation: string, [a, b, c]: string[]) => `${relation} ${a} ${[b, c].sort()}`;
  const placesOf = ({ offsets }: StoredEvidence) =>
    [0, 2, 4].map((index) => `${offsets[index]}-${offsets[index + 1]}`);
  const projected = new Set(evidence.map(({ stored }) => keyOf(stored.relation, placesOf(stored))));
  const shown = reading.facts.filter(
    ({ relation, quote, subject, object, confidence }) =>
      confidence >= threshold &&
      projected.has(
        keyOf(relation, [quote, reading.mentions[subject]!, reading.mentions[object]!].map(placeOf)),
      ),
  );
  return {
    mentions: mentions.sort((a, b) => a.start - b.start || a.end - b.end),
    evidence: evidence
      .map(({ stored }) => stored)
      .sort((a, b) => a.offsets[0]! - b.offsets[0]! || (a.rank < b.rank ? -1 : 1)),
    /** The same, among the facts of its reading. */
    shown: new Set<object>(shown),
  };
}
