import { mul } from "./arithmetic.ts";
import { cast } from "./discrete.ts";
import { constant, type Tensor } from "./Tensor.ts";

export interface FloatWeight {
  shape: number[];
  data: Float32Array;
}

/** A matrix whose row r stands for data[r] · scales[r]. */
export interface Int8Weight {
  shape: number[];
  data: Int8Array;
  scales: Float32Array;
}

export type Weight = FloatWeight | Int8Weight;
export type Weights = ReadonlyMap<string, Weight>;

/** The weight as a float constant. The runtime folds the arithmetic once, when a session opens. */
export function weightConstant(weight: Weight): Tensor {
  if (!("scales" in weight)) return constant("float32", weight.data, weight.shape);
  const scales = constant("float32", weight.scales, [weight.scales.length, 1]);
  return mul(cast(constant("int8", weight.data, weight.shape), "float32"), scales);
}
