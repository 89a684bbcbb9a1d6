import { add, matmul, mul, softmax, sub } from "./arithmetic.ts";
import {
  concat,
  reshape,
  slice,
  sum,
  sumToShape,
  transpose,
  transposeMatrices,
  unsqueeze,
} from "./shaping.ts";
import { differentiable, fixedSize, operator, outputOf, type Tensor } from "./Tensor.ts";

/** Added to a score to take it out of a softmax or a ranking. */
export const MASKED = -10_000;

/** Over the last axis. */
export function layerNorm(x: Tensor, gain: Tensor, bias: Tensor, epsilon: number): Tensor {
  const y = operator(
    "LayerNormalization",
    [x, gain, bias],
    x.type,
    x.shape,
    { epsilon: { float: epsilon } },
    3,
  );
  return differentiable(y, [x, gain, bias], (dy) => {
    const mean = outputOf(y, 1, x.type, x.shape.with(-1, 1));
    const inverseDeviation = outputOf(y, 2, x.type, mean.shape);
    const normal = mul(sub(x, mean), inverseDeviation);
    const g = mul(dy, gain);
    const average = (values: Tensor) => mul(sum(values, [-1]), 1 / fixedSize(x, -1));
    const dx = mul(sub(sub(g, average(g)), mul(normal, average(mul(g, normal)))), inverseDeviation);
    return [dx, sumToShape(mul(dy, normal), gain.shape), sumToShape(dy, bias.shape)];
  });
}

/** [batch, n] → [batch, 1, 1, n]: what to add to attention scores so that padding gets none. */
export function paddingScores(present: Tensor): Tensor {
  return unsqueeze(unsqueeze(mul(sub(1, present), MASKED), 1), 1);
}

/**
 * Multi-head scaled dot-product attention.
 * projected [batch, n, 3 · width] holds queries, keys and values; present [batch, n] is 0 at padding.
 */
export function attention(projected: Tensor, heads: number, present: Tensor): Tensor {
  const [batch, n] = [projected.shape[0]!, projected.shape[1]!];
  const size = fixedSize(projected, -1) / 3 / heads;
  const scale = size ** -0.5;
  // [batch, n, heads · size] ↔ [batch, heads, n, size]
  const split = (x: Tensor) => transpose(reshape(x, [batch, n, fixedSize(x, -1) / size, size]), [0, 2, 1, 3]);
  const join = (x: Tensor) => reshape(transpose(x, [0, 2, 1, 3]), [batch, n, fixedSize(x, 1) * size]);

  const byHead = split(projected);
  const q = mul(slice(byHead, 1, 0, heads), scale);
  const k = slice(byHead, 1, heads, heads);
  const v = slice(byHead, 1, 2 * heads, heads);
  const p = softmax(add(matmul(q, transposeMatrices(k)), paddingScores(present)));
  const o = matmul(p, v);

  return differentiable(join(o), [projected], (dy) => {
    const dO = split(dy);
    // Σ dp ⊙ p over a row equals Σ dO ⊙ o, which is n / size times smaller.
    const dScores = mul(p, sub(matmul(dO, transposeMatrices(v)), sum(mul(dO, o), [-1])));
    const dq = mul(matmul(dScores, k), scale);
    // Aᵀ B as (Bᵀ A)ᵀ, so that only the narrow matrices are transposed.
    const dk = transposeMatrices(matmul(transposeMatrices(q), dScores));
    const dv = transposeMatrices(matmul(transposeMatrices(dO), p));
    return [join(concat([dq, dk, dv], 1))];
  });
}
