import { type Calibration, calibrated, logitOf } from "../extraction/confidence.ts";
import type { Extraction } from "../extraction/Extraction.ts";
import { type Ontology, symmetricRelations } from "../networks/Ontology.ts";
import type { LabelledDocument } from "./LabelledDocument.ts";
import { keyFacts } from "./scoreExtractions.ts";

/** A fact that a model found, and whether the labels have it. */
export interface Judged {
  confidence: number;
  isRight: boolean;
}

export function judgeFacts(
  documents: readonly LabelledDocument[],
  extractions: readonly Extraction[],
  ontology: Ontology,
): Judged[] {
  const symmetric = symmetricRelations(ontology);
  return documents.flatMap((document, index) => {
    const { gold, found } = keyFacts(document, extractions[index]!, symmetric);
    const right = new Set(gold.map(({ key }) => key));
    const best = new Map(
      found.sort((a, b) => a.confidence - b.confidence).map(({ key, confidence }) => [key, confidence]),
    );
    return Array.from(best, ([key, confidence]) => ({ confidence, isRight: right.has(key) }));
  });
}

/** Platt scaling: the slope and bias, to two decimals, under which what happened was likeliest. */
export function fitCalibration(judged: readonly Judged[]): Calibration {
  const logits = judged.map(({ confidence }) => logitOf(confidence));
  const surprise = (calibration: Calibration) =>
    judged.reduce((total, { isRight }, index) => {
      const probability = calibrated(logits[index]!, calibration);
      return total - Math.log(isRight ? probability : 1 - probability);
    }, 0);
  let best = { slope: 1, bias: 0 };
  for (let isImproving = true; isImproving; ) {
    const steps = [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ].map(([slope, bias]) => ({
      slope: Math.max(0.1, Math.round(100 * best.slope + slope!) / 100),
      bias: Math.round(100 * best.bias + bias!) / 100,
    }));
    const better = steps.find((step) => surprise(step) < surprise(best) - 1e-6);
    isImproving = better !== undefined;
    best = better ?? best;
  }
  return best;
}

/** The lowest threshold, in steps of 0.05, from which facts are right at least this often. */
export function thresholdFor(judged: readonly Judged[], precision: number): number {
  const steps = Array.from({ length: 18 }, (_, index) => (index + 2) / 20);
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
