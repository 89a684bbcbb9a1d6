import { mul } from "./arithmetic.ts";
import { cast } from "./discrete.ts";
import { transpose } from "./shaping.ts";
import { constant, operator, type Tensor } from "./Tensor.ts";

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

/** x [..., in] × values [in, out] · scales + bias. It rounds x to 8 bits, on one scale for the whole of it. */
export function int8Product(x: Tensor, values: Tensor<"int8">, scales: Tensor, bias?: Tensor): Tensor {
  const shape = x.shape.with(-1, values.shape[1]!);
  return operator("com.microsoft.DynamicQuantizeMatMul", [x, values, scales, undefined, bias], x.type, shape);
}

/** x Wᵀ + b, for W [out, in]. */
export function int8Affine(x: Tensor, { shape, data, scales }: Int8Weight, bias: Tensor): Tensor {
  const values = transpose(constant("int8", data, shape), [1, 0]);
  return int8Product(x, values, constant("float32", scales, [scales.length]), bias);
}
