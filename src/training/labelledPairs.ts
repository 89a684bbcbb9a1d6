import { nearestPair } from "../documents/findName.ts";
import { inContext, type Pair, type PairInContext, sentenceFinder } from "../extraction/markPair.ts";
import type { PcnnConfig } from "../networks/pcnn.ts";
import { isStated, type LabelledDocument } from "./LabelledDocument.ts";

/** Subject first. There is no `input` where an end is not in the text. */
export interface LabelledPair {
  relation: string | null;
  input: PairInContext | undefined;
}

const pairsOf = (facts: LabelledDocument["facts"]) =>
  new Set(facts.flatMap(({ subject, object }) => [`${subject} ${object}`, `${object} ${subject}`]));

/** Two entities with no fact between them, if they share a sentence or are all that a document has. */
function unrelatedPairs({ text, entities, facts }: LabelledDocument): Pair[] {
  const related = pairsOf(facts);
  const sentencesOf = sentenceFinder(text);
  return entities.flatMap((a, first) =>
    entities.slice(0, first).flatMap((b, second) => {
      const pair = related.has(`${first} ${second}`) ? undefined : nearestPair(a.mentions, b.mentions);
      return pair && (entities.length === 2 || sentencesOf(pair).count === 1) ? [pair] : [];
    }),
  );
}

/** What a pair classifier learns from and is scored on: each fact's nearest mentions, and the unrelated pairs. */
export function labelledPairs(document: LabelledDocument, { labelledPairsOnly }: PcnnConfig): LabelledPair[] {
  const { text, entities, facts, negativeWeight = 1 } = document;
  const related = pairsOf(facts.filter(isStated));
  const denied = facts.filter(
    ({ subject, object, confidence }) => confidence === 0 && !related.has(`${subject} ${object}`),
  );
  const stated = [...facts.filter(isStated), ...denied].map((fact) => ({
    relation: isStated(fact) ? fact.relation : null,
    pair: nearestPair(entities[fact.subject]!.mentions, entities[fact.object]!.mentions),
  }));
  const unrelated =
    labelledPairsOnly || negativeWeight < 1
      ? []
      : unrelatedPairs(document).map((pair) => ({ relation: null, pair }));
  const all = [...stated, ...unrelated];
  const inputs = inContext(
    text,
    all.flatMap(({ pair }) => (pair ? [pair] : [])),
  ).values();
  return all.map(({ relation, pair }) => ({ relation, input: pair && inputs.next().value }));
}
