// Gradients here are products with a one-hot matrix rather than scatters: they sum repeated indices in a
// fixed order on every device. The cost grows with the table, so large tables are frozen.
import { matmul } from "./arithmetic.ts";
import { cast, oneHot } from "./discrete.ts";
import { flattenRows, transposeMatrices, unsqueeze } from "./shaping.ts";
import { type AnyTensor, differentiable, type ElementType, operator, type Tensor } from "./Tensor.ts";

/** table [rows, width] at indices [...] → [..., width] */
export function lookUp<T extends ElementType>(table: Tensor<T>, indices: AnyTensor): Tensor<T> {
  const y = operator("Gather", [table, cast(indices, "int64")], table.type, [
    ...indices.shape,
    table.shape[1]!,
  ]);
  return differentiable(y, [table], (dy) => [
    matmul(transposeMatrices(flattenRows(oneHot(indices, table.shape[0]!))), flattenRows(dy)),
  ]);
}

/** x [batch, n, width] at indices [batch, k] → [batch, k, width] */
export function gatherRows(x: Tensor, indices: AnyTensor): Tensor {
  const positions = unsqueeze(cast(indices, "int64"), -1);
  const y = operator("GatherND", [x, positions], x.type, [...indices.shape, x.shape[2]!], { batch_dims: 1 });
  return differentiable(y, [x], (dy) => [matmul(transposeMatrices(oneHot(indices, x.shape[1]!)), dy)]);
}
