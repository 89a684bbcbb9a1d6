import type { ModelConfig } from "../networks/Model.ts";

export type Calibration = NonNullable<ModelConfig["calibration"]>;

/** Facts are kept down to this confidence, so that a lower threshold can be chosen later. */
export const FACT_FLOOR = 0.05;

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));
/** Confidences have four decimals, so 0 and 1 stand for what rounds to them. */
export const logitOf = (confidence: number) =>
  Math.log(Math.max(confidence, 5e-5) / Math.max(1 - confidence, 5e-5));
export const rounded = (confidence: number) => Math.round(confidence * 10_000) / 10_000;

/** What a fact's confidence is worked out from. */
export interface Circumstances {
  /** The network's. */
  logit: number;
  relation: string;
  /** In its window. The more pairs there are, the more of them look right by chance. */
  mentions: number;
}

/** Beyond the few dozen mentions of an article's opening, crowding tells no more. */
const CROWDED = 30;

/** The names of a relation's own biases, in a sparse window and in a crowded one. */
export const relationFeatures = (relation: string) => ({
  sparse: `relation ${relation}`,
  crowded: `relation ${relation}, crowded`,
});

export function featuresOf({ logit, relation, mentions }: Circumstances): [name: string, value: number][] {
  const crowding = Math.min(1, mentions / CROWDED);
  const { sparse, crowded } = relationFeatures(relation);
  return [
    ["logit", logit],
    ["bias", 1],
    ["crowding", crowding],
    ["crowded logit", crowding * logit],
    [sparse, 1 - crowding],
    [crowded, crowding],
  ];
}

export function calibrated(circumstances: Circumstances, calibration: Calibration = { logit: 1 }): number {
  return sigmoid(
    featuresOf(circumstances).reduce((total, [name, value]) => total + value * (calibration[name] ?? 0), 0),
  );
}
