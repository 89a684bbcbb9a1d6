import { abs, add, div, mul, sub } from "./arithmetic.ts";
import { cast, largest, maximum, oneHot, topK } from "./discrete.ts";
import { lookUp } from "./gathering.ts";
import { gemm } from "./gemm.ts";
import { flattenRows, reshape, sum, transpose } from "./shaping.ts";
import { constant, fixedSize, operator, type Tensor } from "./Tensor.ts";
import type { Int8Weight } from "./Weights.ts";

const OUTLIER_COLUMNS = 8;

/** x [..., in] × values [in, out] · scales + bias. It rounds x to 8 bits, on one scale for the whole of it. */
function product(x: Tensor, values: Tensor<"int8">, scales: Tensor, bias?: Tensor): Tensor {
  const shape = x.shape.with(-1, values.shape[1]!);
  return operator("com.microsoft.DynamicQuantizeMatMul", [x, values, scales, undefined, bias], x.type, shape);
}

/** The same for x [rows, in], with a scale for each row: one token's values can be a thousandth of another's. */
export function productByRow(x: Tensor, values: Tensor<"int8">, scales: Tensor): Tensor {
  const peak = maximum(largest(abs(x), 1), 1e-30);
  return mul(product(div(x, peak), values, scales), peak);
}

function operandsOf({ shape, data, scales }: Int8Weight): [values: Tensor<"int8">, scales: Tensor] {
  return [transpose(constant("int8", data, shape), [1, 0]), constant("float32", scales, [scales.length])];
}

/** x Wᵀ + b, for W [out, in]. */
export const int8Affine = (x: Tensor, weight: Int8Weight, bias: Tensor) =>
  product(x, ...operandsOf(weight), bias);

/**
 * The same, slower and closer to the float result. In base and large encoders a few features are tens of times
 * the rest, and on their scale the rest would round to nothing. Those are multiplied as floats (Dettmers et al., 2022).
 */
export function int8AffineWithOutliers(x: Tensor, weight: Int8Weight, bias: Tensor): Tensor {
  const rows = flattenRows(x);
  const [values, scales] = operandsOf(weight);
  const [tokens, inputs, outputs] = [rows.shape[0]!, fixedSize(rows, 1), fixedSize(values, 1)];
  const count = Math.min(OUTLIER_COLUMNS, inputs);
  const columns = cast(reshape(topK(largest(abs(rows), 0), count).indices, [count]), "int64");
  const outliers = operator("Gather", [rows, columns], "float32", [tokens, count], { axis: 1 });
  const theirWeights = mul(cast(lookUp(values, columns), "float32"), scales);
  const rest = mul(rows, sub(1, sum(oneHot(columns, inputs), [0])));
  const exact = gemm([outliers, theirWeights, bias], [tokens, outputs]);
  return reshape(add(productByRow(rest, values, scales), exact), x.shape.with(-1, outputs));
}
