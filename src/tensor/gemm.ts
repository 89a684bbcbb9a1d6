import { operator, type Shape, type Tensor } from "./Tensor.ts";

/** A × B + C for matrices, with A or B transposed at no cost. No gradient flows through it. */
export function gemm(
  operands: readonly [a: Tensor, b: Tensor, c?: Tensor],
  shape: Shape,
  transposed: { transA?: 1; transB?: 1 } = {},
): Tensor {
  return operator("Gemm", operands, operands[0].type, shape, transposed);
}
