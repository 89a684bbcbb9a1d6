import { SpangraphError } from "../SpangraphError.ts";
import { affine, mul } from "./arithmetic.ts";
import { cast } from "./discrete.ts";
import { lookUp } from "./gathering.ts";
import type { Layers } from "./Layers.ts";
import { isWorthQuantising, quantiseRows } from "./quantisation.ts";
import { reshape, slice, transpose } from "./shaping.ts";
import { constant, fixedSize, operator, type Tensor } from "./Tensor.ts";
import { type Weight, type Weights, weightConstant } from "./Weights.ts";

export type Precision = "int8" | "float32";

/**
 * Without VNNI, x86 sums two products of an 8-bit activation and a weight in 16 bits, which saturates unless
 * 2 · 255 · |weight| < 2¹⁵. Every CPU gets this range, so that all give the same scores.
 */
const INT8_WEIGHT_LIMIT = 64;

export function inferenceLayers(weights: Weights, precision: Precision): Layers {
  function find(name: string, shape?: number[]): Weight {
    const weight = weights.get(name);
    if (!weight || (shape && String(shape) !== String(weight.shape))) {
      throw new SpangraphError(
        "MODEL_INVALID",
        `The model's weight ${name} is missing or does not fit its configuration; restore the model's folder.`,
      );
    }
    return weight;
  }

  const parameter = (name: string, shape: number[]) => weightConstant(find(name, shape));

  function linear(name: string, x: Tensor, outputs: number): Tensor {
    const weight = find(`${name}.weight`, [outputs, fixedSize(x, -1)]);
    const bias = parameter(`${name}.bias`, [outputs]);
    if (precision === "float32" || !isWorthQuantising(weight)) return affine(x, weightConstant(weight), bias);
    const { values, scales } = quantiseRows(weightConstant(weight), INT8_WEIGHT_LIMIT);
    const operands = [x, transpose(values, [1, 0]), reshape(scales, [outputs]), undefined, bias];
    return operator("com.microsoft.DynamicQuantizeMatMul", operands, x.type, x.shape.with(-1, outputs));
  }

  return {
    parameter,
    linear,
    dropout: (x) => x,

    frozenEmbedding(name, indices) {
      const table = find(name);
      if (!("scales" in table)) return lookUp(weightConstant(table), indices);
      const rows = lookUp(constant("int8", table.data, table.shape), indices);
      const scales = lookUp(constant("float32", table.scales, [table.scales.length, 1]), indices);
      return mul(cast(rows, "float32"), scales);
    },

    addAndNormalise(name, x, residual, epsilon) {
      const width = [fixedSize(x, -1)];
      const operands = [x, residual, parameter(`${name}.weight`, width), parameter(`${name}.bias`, width)];
      return operator("com.microsoft.SkipLayerNormalization", operands, x.type, x.shape, {
        epsilon: { float: epsilon },
      });
    },

    selfAttention(name, x, heads, present) {
      const width = fixedSize(x, -1);
      const projected = linear(name, x, 3 * width);
      const queryKeyValue = [0, 1, 2].map((part) => slice(projected, 2, part * width, width));
      const operands = [...queryKeyValue, undefined, cast(present, "int32")];
      return operator("com.microsoft.MultiHeadAttention", operands, x.type, x.shape, { num_heads: heads });
    },
  };
}
