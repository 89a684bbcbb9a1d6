import {
  type AnyTensor,
  type Dim,
  differentiable,
  dimDifference,
  dimProduct,
  dimSum,
  type ElementType,
  fixedSize,
  integers,
  operator,
  type Shape,
  type Tensor,
} from "./Tensor.ts";

const fromStart = (x: AnyTensor, axis: number) => (axis < 0 ? axis + x.shape.length : axis);

export function reshape<T extends ElementType>(x: Tensor<T>, shape: Shape): Tensor<T> {
  const y = operator("Reshape", [x, integers(shape)], x.type, shape);
  return differentiable(y, [x], (dy) => [reshape(dy, x.shape)]);
}

/** [..., width] → [rows, width] */
export function flattenRows(x: Tensor): Tensor {
  return reshape(x, [x.shape.slice(0, -1).reduce(dimProduct, 1), fixedSize(x, -1)]);
}

/** Inserts an axis of size 1, which becomes `axis` of the result. */
export function unsqueeze<T extends ElementType>(x: Tensor<T>, axis: number): Tensor<T> {
  const shape = x.shape.toSpliced(axis < 0 ? axis + x.shape.length + 1 : axis, 0, 1);
  const y = operator("Unsqueeze", [x, integers([axis])], x.type, shape);
  return differentiable(y, [x], (dy) => [reshape(dy, x.shape)]);
}

export function transpose<T extends ElementType>(x: Tensor<T>, order: readonly number[]): Tensor<T> {
  const shape = order.map((axis) => x.shape[axis]!);
  const inverse = order.map((_, axis) => order.indexOf(axis));
  const y = operator("Transpose", [x], x.type, shape, { perm: order });
  return differentiable(y, [x], (dy) => [transpose(dy, inverse)]);
}

/** Swaps the last two axes. The runtime folds this into a matrix product that follows. */
export function transposeMatrices(x: Tensor): Tensor {
  const rank = x.shape.length;
  return transpose(x, [...x.shape.slice(2).keys(), rank - 1, rank - 2]);
}

export function slice<T extends ElementType>(x: Tensor<T>, axis: number, start: Dim, length: Dim): Tensor<T> {
  const end = dimSum(start, length);
  const bounds = [integers([start]), integers([end]), integers([axis])];
  const y = operator("Slice", [x, ...bounds], x.type, x.shape.with(axis, length));
  return differentiable(y, [x], (dy) => [pad(dy, axis, start, dimDifference(x.shape.at(axis)!, end))]);
}

/** Adds zeros at both ends of an axis. */
export function pad(x: Tensor, axis: number, before: Dim, after: Dim): Tensor {
  const length = x.shape.at(axis)!;
  const none: Shape = x.shape.map(() => 0);
  const pads = integers([...none.with(axis, before), ...none.with(axis, after)]);
  const y = operator("Pad", [x, pads], x.type, x.shape.with(axis, dimSum(length, dimSum(before, after))));
  return differentiable(y, [x], (dy) => [slice(dy, axis, before, length)]);
}

export function concat(parts: readonly Tensor[], axis: number): Tensor {
  const lengths = parts.map((part) => part.shape.at(axis)!);
  const y = operator("Concat", parts, "float32", parts[0]!.shape.with(axis, lengths.reduce(dimSum)), {
    axis,
  });
  return differentiable(y, parts, (dy) =>
    lengths.map((length, index) => slice(dy, axis, lengths.slice(0, index).reduce(dimSum, 0), length)),
  );
}

export function expand(x: Tensor, shape: Shape): Tensor {
  const y = operator("Expand", [x, integers(shape)], x.type, shape);
  return differentiable(y, [x], (dy) => [sumToShape(dy, x.shape)]);
}

/** Sums over `axes`, which stay, with size 1. */
export function sum(x: Tensor, axes: readonly number[]): Tensor {
  const summed = axes.map((axis) => fromStart(x, axis));
  const shape = x.shape.map((size, axis) => (summed.includes(axis) ? 1 : size));
  const y = operator("ReduceSum", [x, integers(summed)], x.type, shape);
  return differentiable(y, [x], (dy) => [expand(dy, x.shape)]);
}

/** Undoes broadcasting: sums over each axis that `shape` lacks or has with size 1. */
export function sumToShape(x: Tensor, shape: Shape): Tensor {
  const rank = x.shape.length;
  const axes = [...x.shape.keys()].filter(
    (axis) => x.shape[axis] !== 1 && (shape.at(axis - rank) ?? 1) === 1,
  );
  const summed = axes.length > 0 ? sum(x, axes) : x;
  return shape.length === rank ? summed : reshape(summed, shape);
}

export function total(x: Tensor): Tensor {
  return sumToShape(x, []);
}

/** [batch, n, width] → [batch, size, n, width], where result[b, k, i] = x[b, i + k], or zero past the end. */
export function shiftedCopies(x: Tensor, size: number): Tensor {
  const padded = unsqueeze(pad(x, 1, 0, size - 1), 1);
  return concat(
    Array.from({ length: size }, (_, shift) => slice(padded, 2, shift, x.shape[1]!)),
    1,
  );
}
