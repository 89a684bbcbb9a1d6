// Low-rank adaptation (Hu et al., 2021): a linear layer's matrix W is frozen, and W + B A is learnt in its place.
// W needs no gradient and no Adam moments, and being constant it can be multiplied in 8 bits.
import { abs, add, div, matmul, mul } from "./arithmetic.ts";
import { largest, maximum } from "./discrete.ts";
import { compute } from "./session.ts";
import { flattenRows, reshape, transpose } from "./shaping.ts";
import { constant, differentiable, operator, scalar, type Tensor } from "./Tensor.ts";
import { int8Affine, int8Product, type Weight, type Weights, weightConstant } from "./Weights.ts";

export interface Adapters {
  rank: number;
  /** Whether a weight is frozen. Those of linear layers get an adapter. */
  covers(weightName: string): boolean;
}

/** The names of A [rank, in] and B [out, rank], for the matrix NAME. */
export const adapterNames = (name: string) => ({ down: `${name}/down`, up: `${name}/up` });

const gemm = (operands: Tensor[], shape: Tensor["shape"], transposed: { transA?: 1; transB?: 1 } = {}) =>
  operator("Gemm", operands, "float32", shape, transposed);

/** x Wᵀ + b for x [rows, in], and the way from its gradient to that of x. */
function frozenAffine(x: Tensor, weight: Weight, bias: Tensor) {
  if (!("scales" in weight)) {
    const matrix = weightConstant(weight);
    return {
      y: gemm([x, matrix, bias], [x.shape[0]!, weight.shape[0]!], { transB: 1 }),
      pullback: (dy: Tensor) => matmul(dy, matrix),
    };
  }
  const { shape, data, scales } = weight;
  function pullback(dy: Tensor): Tensor {
    const scaled = mul(dy, constant("float32", scales, [scales.length]));
    // The product rounds all rows on one scale, and one token's gradient can be a thousandth of another's.
    const peak = maximum(largest(abs(scaled), 1), 1e-30);
    return mul(int8Product(div(scaled, peak), constant("int8", data, shape), scalar(1)), peak);
  }
  return { y: int8Affine(x, weight, bias), pullback };
}

/** x (W + B A)ᵀ + b, with gradients for x, A and B. */
export function adaptedAffine(x: Tensor, weight: Weight, bias: Tensor, down: Tensor, up: Tensor): Tensor {
  const rows = flattenRows(x);
  const frozen = frozenAffine(rows, weight, bias);
  const narrow = gemm([rows, down], [rows.shape[0]!, down.shape[0]!], { transB: 1 });
  const y = gemm([narrow, up, frozen.y], frozen.y.shape, { transB: 1 });
  const product = differentiable(y, [rows, down, up], (dy) => {
    const dNarrow = gemm([dy, up], narrow.shape);
    return [
      gemm([dNarrow, down, frozen.pullback(dy)], rows.shape),
      gemm([dNarrow, rows], down.shape, { transA: 1 }),
      // As (Nᵀ dy)ᵀ, so that only the narrow matrices are transposed.
      transpose(gemm([narrow, dy], up.shape.toReversed(), { transA: 1 }), [1, 0]),
    ];
  });
  return reshape(product, x.shape.with(-1, weight.shape[0]!));
}

/** Folds each adapter into its matrix, which leaves the weights of an ordinary network. */
export async function mergeAdapters(weights: Weights): Promise<Weights> {
  const merged = new Map(weights);
  for (const [name, weight] of weights) {
    const { down, up } = adapterNames(name);
    if (!weights.has(down)) continue;
    const change = matmul(weightConstant(weights.get(up)!), weightConstant(weights.get(down)!));
    merged.set(name, {
      shape: weight.shape,
      ...(await compute({ data: add(weightConstant(weight), change) })),
    });
    merged.delete(down);
    merged.delete(up);
  }
  return merged;
}
