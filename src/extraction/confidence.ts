import type { ModelConfig } from "../networks/Model.ts";

export type Calibration = NonNullable<ModelConfig["calibration"]>;

/** Facts are kept down to this confidence, so that a lower threshold can be chosen later. */
export const FACT_FLOOR = 0.05;

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));
/** Confidences have four decimals, so 0 and 1 stand for what rounds to them. */
export const logitOf = (confidence: number) =>
  Math.log(Math.max(confidence, 5e-5) / Math.max(1 - confidence, 5e-5));
export const rounded = (confidence: number) => Math.round(confidence * 10_000) / 10_000;

export function calibrated(logit: number, { slope, bias }: Calibration = { slope: 1, bias: 0 }): number {
  return sigmoid(slope * logit + bias);
}
