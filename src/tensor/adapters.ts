// Low-rank adaptation (Hu et al., 2021): a linear layer's matrix W is frozen, and W + B A is learnt in its place.
// W needs no gradient and no Adam moments, and being constant it can be multiplied in 8 bits. A model keeps
// A and B apart from W: they have learnt to fit its rounding, and the sum would be rounded otherwise.
import { add, affine, matmul, mul } from "./arithmetic.ts";
import { gemm } from "./gemm.ts";
import { int8AffineWithOutliers, productByRow } from "./int8.ts";
import { compute } from "./session.ts";
import { flattenRows, reshape, transpose } from "./shaping.ts";
import { constant, differentiable, scalar, type Tensor } from "./Tensor.ts";
import { type Int8Weight, type Weights, weightConstant } from "./Weights.ts";

export interface Adapters {
  rank: number;
  /** Whether a weight is frozen. Those of linear layers get an adapter. */
  covers(weightName: string): boolean;
}

/** The names of A [rank, in] and B [out, rank], for the matrix NAME. */
export const adapterNames = (name: string) => ({ down: `${name}/down`, up: `${name}/up` });

/** x Wᵀ + b for x [rows, in], and the way from its gradient to that of x. */
function frozenAffine(x: Tensor, weight: Int8Weight | Tensor, bias: Tensor) {
  if (!("scales" in weight))
    return { y: affine(x, weight, bias), pullback: (dy: Tensor) => matmul(dy, weight) };
  const { shape, data, scales } = weight;
  return {
    y: int8AffineWithOutliers(x, weight, bias),
    pullback: (dy: Tensor) =>
      productByRow(
        mul(dy, constant("float32", scales, [scales.length])),
        constant("int8", data, shape),
        scalar(1),
      ),
  };
}

/** x (W + B A)ᵀ + b, with gradients for x, A and B. */
export function adaptedAffine(
  x: Tensor,
  weight: Int8Weight | Tensor,
  bias: Tensor,
  down: Tensor,
  up: Tensor,
): Tensor {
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

/** A and B of the matrix NAME, if it has them. */
export function adapterOf(weights: Weights, name: string): [down: Tensor, up: Tensor] | undefined {
  const [down, up] = Object.values(adapterNames(name)).map((part) => weights.get(part));
  return down && up && [weightConstant(down), weightConstant(up)];
}

/** W + B A, or W. */
export function adaptedMatrix(weights: Weights, name: string): Tensor {
  const [matrix, adapter] = [weightConstant(weights.get(name)!), adapterOf(weights, name)];
  return adapter ? add(matrix, matmul(adapter[1], adapter[0])) : matrix;
}

/** Folds adapters into their matrices, except those of a rank that is to be trained further. */
export async function mergeAdapters(weights: Weights, keptRank?: number): Promise<Weights> {
  const merged = new Map(weights);
  for (const [name, { shape }] of weights) {
    const { down, up } = adapterNames(name);
    const rank = weights.get(down)?.shape[0];
    if (rank === undefined || rank === keptRank) continue;
    merged.set(name, { shape, ...(await compute({ data: adaptedMatrix(weights, name) })) });
    merged.delete(down);
    merged.delete(up);
  }
  return merged;
}
