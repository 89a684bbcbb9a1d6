import { abs, div } from "./arithmetic.ts";
import { cast, largest, maximum, round } from "./discrete.ts";
import { compute } from "./session.ts";
import { type FloatWeight, type Weight, type Weights, weightConstant } from "./Weights.ts";

/** Smaller matrices cost little as floats, and they include the output layers, which rounding hurts most. */
const SMALLEST_QUANTISED = 24_000;

/**
 * A linear layer's integers are multiplied as they are stored. Without VNNI, x86 sums two products of an 8-bit
 * activation and a weight in 16 bits, which saturates unless 2 · 255 · |weight| < 2¹⁵.
 */
const limitFor = (name: string) => (name.endsWith(".weight") ? 64 : 127);

/** Rounds each row of each large matrix to integers, with a scale of its own. */
export async function quantise(weights: Weights): Promise<Weights> {
  const quantised = new Map(weights);
  for (const [name, weight] of weights) {
    if ("scales" in weight || weight.shape.length !== 2 || weight.data.length < SMALLEST_QUANTISED) continue;
    const matrix = weightConstant(weight);
    const scales = div(maximum(largest(abs(matrix), 1), 1e-12), limitFor(name));
    const stored = await compute({ data: cast(round(div(matrix, scales)), "int8"), scales });
    quantised.set(name, { shape: weight.shape, ...stored });
  }
  return quantised;
}

export async function dequantise(weight: Weight): Promise<FloatWeight> {
  if (!("scales" in weight)) return weight;
  return { shape: weight.shape, ...(await compute({ data: weightConstant(weight) })) };
}
