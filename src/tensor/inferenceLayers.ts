import { SpangraphError } from "../SpangraphError.ts";
import { adaptedAffine, adaptedMatrix, adapterOf } from "./adapters.ts";
import { add, affine, gelu, mul } from "./arithmetic.ts";
import { cast } from "./discrete.ts";
import { lookUp } from "./gathering.ts";
import { int8Affine, int8AffineWithOutliers } from "./int8.ts";
import type { Layers } from "./Layers.ts";
import { expand, slice } from "./shaping.ts";
import { constant, fixedSize, operator, type Tensor } from "./Tensor.ts";
import { layerNorm, paddingScores } from "./transformer.ts";
import { type Weight, type Weights, weightConstant } from "./Weights.ts";

/** An int8 graph takes one input at a time, and so has no padding to mask. */
export type Precision = "int8" | "float16" | "float32";

type Half = Tensor<"float16">;

/** What a layer worked out in half precision reaches the next one as it is, and the casts between are dropped. */
function toHalf(x: Tensor): Half {
  const operand = x.source.kind === "operator" && x.source.name === "Cast" ? x.source.inputs[0] : undefined;
  return operand?.type === "float16" ? (operand as Half) : cast(x, "float16");
}

/** `hasOutliers` says that a few of the activations dwarf the rest, which matters only to int8. */
export function inferenceLayers(weights: Weights, precision: Precision, hasOutliers = false): Layers {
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

  /** Applies `layer` in half precision, if that is the graph's. Its operators must take their type from their operands. */
  function apply<const Operands extends Tensor[]>(
    layer: (...operands: Operands) => Tensor,
    ...operands: Operands
  ): Tensor {
    if (precision !== "float16") return layer(...operands);
    return cast(layer(...(operands.map(toHalf) as unknown as Operands)), "float32");
  }

  function linear(name: string, x: Tensor, outputs: number): Tensor {
    const matrix = `${name}.weight`;
    const weight = find(matrix, [outputs, fixedSize(x, -1)]);
    const bias = parameter(`${name}.bias`, [outputs]);
    // What is stored as floats is what rounding would hurt.
    if (!("scales" in weight)) return affine(x, adaptedMatrix(weights, matrix), bias);
    if (precision !== "int8") return apply(affine, x, adaptedMatrix(weights, matrix), bias);
    const adapter = adapterOf(weights, matrix);
    if (adapter) return adaptedAffine(x, weight, bias, ...adapter);
    return (hasOutliers ? int8AffineWithOutliers : int8Affine)(x, weight, bias);
  }

  const fastGelu = (x: Tensor) => operator("com.microsoft.FastGelu", [x], x.type, x.shape);

  return {
    parameter,
    linear,
    dropout: (x) => x,
    // The tanh form is faster, and off by far less than int8 rounding is.
    gelu: precision === "float32" ? gelu : (x) => apply(fastGelu, x),

    frozenEmbedding(name, indices) {
      const table = find(name);
      if (!("scales" in table)) return lookUp(weightConstant(table), indices);
      const rows = lookUp(constant("int8", table.data, table.shape), indices);
      const scales = lookUp(constant("float32", table.scales, [table.scales.length, 1]), indices);
      return mul(cast(rows, "float32"), scales);
    },

    addAndNormalise(name, x, residual, epsilon) {
      const width = [fixedSize(x, -1)];
      const [gain, bias] = [parameter(`${name}.weight`, width), parameter(`${name}.bias`, width)];
      return apply(
        (a, b, scale, shift) => layerNorm(add(a, b), scale, shift, epsilon),
        x,
        residual,
        gain,
        bias,
      );
    },

    selfAttention(name, x, heads, present) {
      const width = fixedSize(x, -1);
      const [batch, n] = [x.shape[0]!, x.shape[1]!];
      function attend(projected: Tensor, padding: Tensor): Tensor {
        const queryKeyValue = [0, 1, 2].map((part) => slice(projected, 2, part * width, width));
        // The mask goes in as an attention bias, since WebGPU does not implement the operator's padding input.
        const mask = precision === "int8" ? undefined : expand(padding, [batch, 1, n, n]);
        const operands = [...queryKeyValue, undefined, undefined, mask];
        return operator("com.microsoft.MultiHeadAttention", operands, projected.type, x.shape, {
          num_heads: heads,
        });
      }
      return apply(attend, linear(name, x, 3 * width), paddingScores(present));
    },
  };
}
