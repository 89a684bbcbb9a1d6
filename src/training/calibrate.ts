import { overlap } from "../documents/Span.ts";
import {
  type Calibration,
  type Circumstances,
  featuresOf,
  logitOf,
  sigmoid,
} from "../extraction/confidence.ts";
import type { Extraction } from "../extraction/Extraction.ts";
import { type Ontology, symmetricRelations } from "../networks/Ontology.ts";
import { type LabelledDocument, negativeWeightOf } from "./LabelledDocument.ts";
import { keyFacts } from "./scoreExtractions.ts";

/** How hard each relation's own bias is pulled towards 0. */
const SHRINKAGE = 4;
const ROUNDS = 200;

/** A fact that a model found, and whether the labels have it. */
export interface Judged extends Circumstances {
  confidence: number;
  isRight: boolean;
}

/** Sets that label only the ends of facts draw their borders in ways of their own, so there an overlap is enough. */
function onLabelledSpans({ entities, typeWeights }: LabelledDocument, extraction: Extraction): Extraction {
  const labelled = typeWeights ? entities.flatMap(({ mentions }) => mentions) : [];
  const mentions = extraction.mentions.map((mention) => ({
    ...mention,
    ...labelled.find((span) => overlap(span, mention)),
  }));
  return { ...extraction, mentions };
}

/** Only where a relation is completely labelled, or most of those judged would be right. Each document must be one window. */
export function judgeFacts(
  documents: readonly LabelledDocument[],
  extractions: readonly Extraction[],
  ontology: Ontology,
): Judged[] {
  const symmetric = symmetricRelations(ontology);
  return documents.flatMap((document, index) => {
    const extraction = onLabelledSpans(document, extractions[index]!);
    const { gold, found } = keyFacts(document, extraction, symmetric);
    const right = new Set(gold.map(({ key }) => key));
    const best = new Map(
      found
        .filter(({ relation }) => negativeWeightOf(document, relation) === 1)
        .sort((a, b) => a.fact.confidence - b.fact.confidence)
        .map(({ key, fact }) => [key, fact]),
    );
    return Array.from(best, ([key, { confidence, relation }]) => ({
      ...{ confidence, relation, logit: logitOf(confidence), mentions: extraction.mentions.length },
      isRight: right.has(key),
    }));
  });
}

/** Logistic regression on an uncalibrated model's facts, by Newton's method on one weight at a time. */
export function fitCalibration(judged: readonly Judged[]): Calibration {
  const uses = Map.groupBy(
    judged.flatMap((fact, row) => featuresOf(fact).map(([name, value]) => ({ name, value, row }))),
    ({ name }) => name,
  );
  const weights = new Map<string, number>();
  const sums = judged.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, own] of uses) {
      const [weight, pull] = [weights.get(name) ?? 0, name.startsWith("relation ") ? SHRINKAGE : 0.01];
      let [slope, curvature] = [pull * weight, pull];
      for (const { value, row } of own) {
        const probability = sigmoid(sums[row]!);
        slope += value * (probability - Number(judged[row]!.isRight));
        curvature += value * value * probability * (1 - probability);
      }
      weights.set(name, weight - slope / curvature);
      for (const { value, row } of own) sums[row]! -= (value * slope) / curvature;
    }
  }
  return Object.fromEntries(Array.from(weights, ([name, weight]) => [name, Number(weight.toFixed(3))]));
}

/** The lowest threshold, in steps of 0.01, from which facts are right at least this often. */
export function thresholdFor(judged: readonly Judged[], precision: number): number {
  const steps = Array.from({ length: 86 }, (_, index) => (index + 10) / 100);
  const reaches = (threshold: number) => {
    const kept = judged.filter(({ confidence }) => confidence >= threshold);
    return kept.filter(({ isRight }) => isRight).length >= precision * kept.length;
  };
  return steps.find(reaches) ?? steps.at(-1)!;
}

/** A Markdown table of how often facts are right, by their confidence. */
export function calibrationTable(judged: readonly Judged[]): string {
  const rows = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((tenth) => {
    const own = judged.filter(({ confidence }) => Math.min(9, Math.floor(10 * confidence)) === tenth);
    const share = own.filter(({ isRight }) => isRight).length / own.length;
    return `| ${tenth / 10} to ${(tenth + 1) / 10} | ${own.length} | ${own.length > 0 ? `${Math.round(100 * share)}%` : ""} |`;
  });
  return ["| Confidence | Facts | Right |", "|---|---|---|", ...rows].join("\n");
}
