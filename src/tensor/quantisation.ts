import { abs, div } from "./arithmetic.ts";
import { cast, largest, maximum, round } from "./discrete.ts";
import { compute } from "./session.ts";
import type { Tensor } from "./Tensor.ts";
import { type FloatWeight, type Weight, type Weights, weightConstant } from "./Weights.ts";

/** Smaller matrices cost little as floats, and they include the output layers, which rounding hurts most. */
const SMALLEST_QUANTISED = 32_768;

export function isWorthQuantising({ shape, data }: Weight): boolean {
  return shape.length === 2 && data.length >= SMALLEST_QUANTISED;
}

/** Rounds each row of a matrix to integers from −limit to limit, with a scale of its own. */
export function quantiseRows(matrix: Tensor, limit: number): { values: Tensor<"int8">; scales: Tensor } {
  const scales = div(maximum(largest(abs(matrix), 1), 1e-12), limit);
  return { values: cast(round(div(matrix, scales)), "int8"), scales };
}

export async function quantise(weights: Weights): Promise<Weights> {
  const quantised = new Map(weights);
  for (const [name, weight] of weights) {
    if ("scales" in weight || !isWorthQuantising(weight)) continue;
    const { values, scales } = await compute(quantiseRows(weightConstant(weight), 127));
    quantised.set(name, { shape: weight.shape, data: values, scales });
  }
  return quantised;
}

export async function dequantise(weight: Weight): Promise<FloatWeight> {
  if (!("scales" in weight)) return weight;
  return { shape: weight.shape, ...(await compute({ data: weightConstant(weight) })) };
}
