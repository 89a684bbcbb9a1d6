import type { JointNetwork, ModelConfig } from "../networks/Model.ts";
import { type Feeds, floatFeed } from "../tensor/session.ts";
import { stackRows } from "../tensor/stackRows.ts";
import type { JointExample } from "./jointExamples.ts";

/** Repeats `pattern` from `start` up to `end`, by doubling. */
function tile(array: Float32Array, pattern: readonly number[], start: number, end: number): void {
  array.set(pattern, start);
  for (let filled = pattern.length; start + filled < end; filled *= 2) {
    array.copyWithin(start + filled, start, Math.min(start + filled, end - filled));
  }
}

/** The inputs of `jointLoss` for a batch. */
export function jointFeeds(batch: readonly JointExample[], config: ModelConfig<JointNetwork>): Feeds {
  const feeds = stackRows(batch.map(({ rows }) => rows));
  const words = feeds.reach!.dims[1]!;
  const { maxWords } = config.network;
  const spans = words * maxWords;
  const [types, relations] = [config.ontology.types.length, config.ontology.relations.length];
  const entities = 1 + Math.max(...batch.map((example) => example.entities));
  const factsPerRow = entities * entities * relations;
  const spanType = new Float32Array(batch.length * spans);
  const spanEntity = new Float32Array(batch.length * spans);
  const spanWeights = new Float32Array(batch.length * spans * types);
  const facts = new Float32Array(batch.length * factsPerRow);
  const factWeights = new Float32Array(batch.length * factsPerRow);

  for (const [row, example] of batch.entries()) {
    const spanAt = (first: number, last: number) => row * spans + (last - first) * words + first;
    for (const { firstWord, lastWord, type, entity } of example.mentions) {
      spanType[spanAt(firstWord, lastWord)] = type;
      spanEntity[spanAt(firstWord, lastWord)] = entity;
    }
    tile(spanWeights, example.typeWeights, row * spans * types, (row + 1) * spans * types);
    for (const [first, last] of example.knownSpans) {
      if (last - first < maxWords)
        spanWeights.fill(1, spanAt(first, last) * types, (spanAt(first, last) + 1) * types);
    }
    tile(factWeights, example.relationWeights, row * factsPerRow, (row + 1) * factsPerRow);
    for (const { subject, relation, object, confidence, weight } of example.facts) {
      const index = row * factsPerRow + (subject * entities + object) * relations + relation;
      facts[index] = confidence;
      factWeights[index] = weight;
    }
  }
  const factShape = [batch.length, entities, entities, relations];
  return {
    ...feeds,
    spanType: floatFeed(spanType, [batch.length, spans]),
    spanEntity: floatFeed(spanEntity, [batch.length, spans]),
    spanWeights: floatFeed(spanWeights, [batch.length, spans, types]),
    facts: floatFeed(facts, factShape),
    factWeights: floatFeed(factWeights, factShape),
    coreferenceWeight: floatFeed(
      Float32Array.from(batch, (example) => example.coreferenceWeight),
      [batch.length, 1, 1],
    ),
  };
}
