// Operations whose results are steps, counts or positions, so that no gradient flows through them.
import { type Operand, toTensor } from "./arithmetic.ts";
import { ONNX_TYPES } from "./serialise.ts";
import { reshape, unsqueeze } from "./shaping.ts";
import {
  type AnyTensor,
  broadcastShapes,
  type Dim,
  type ElementType,
  integers,
  operator,
  outputOf,
  scalar,
  sizeOf,
  type Tensor,
} from "./Tensor.ts";

export function cast<T extends ElementType>(x: AnyTensor, type: T): Tensor<T> {
  return x.type === type ? (x as Tensor<T>) : operator("Cast", [x], type, x.shape, { to: ONNX_TYPES[type] });
}

function pairwise<T extends ElementType>(name: string, type: T, left: Operand, right: Operand): Tensor<T> {
  const [a, b] = [toTensor(left), toTensor(right)];
  return operator(name, [a, b], type, broadcastShapes(a.shape, b.shape));
}

/** 1 where it holds and 0 elsewhere, as is `greater`. */
export const equal = (a: Operand, b: Operand) => cast(pairwise("Equal", "bool", a, b), "float32");
export const greater = (a: Operand, b: Operand) => cast(pairwise("Greater", "bool", a, b), "float32");
export const maximum = (a: Operand, b: Operand) => pairwise("Max", "float32", a, b);
export const minimum = (a: Operand, b: Operand) => pairwise("Min", "float32", a, b);
export const floor = (x: Tensor) => operator("Floor", [x], x.type, x.shape);
export const round = (x: Tensor) => operator("Round", [x], x.type, x.shape);

export function remainder(x: Tensor, divisor: Operand): Tensor {
  return operator("Mod", [x, toTensor(divisor)], x.type, x.shape, { fmod: 1 });
}

/** The largest along an axis, which stays, with size 1. */
export function largest(x: Tensor, axis: number): Tensor {
  return operator("ReduceMax", [x, integers([axis])], x.type, x.shape.with(axis, 1));
}

export function dimValue(size: Dim): Tensor {
  return reshape(cast(integers([size]), "float32"), []);
}

export function toDim(count: Tensor): Dim {
  return reshape(cast(count, "int64"), [1]);
}

/** 0, 1, …, size − 1 */
export function range(size: Dim): Tensor {
  return operator("Range", [scalar(0), dimValue(size), scalar(1)], "float32", [size]);
}

/** [...] → [..., size]. An index outside the range gives a row of zeros. */
export function oneHot(indices: AnyTensor, size: Dim): Tensor {
  return equal(unsqueeze(cast(indices, "float32"), -1), range(size));
}

/** The `count` largest along the last axis, best first. Of equals, the earlier comes first. */
export function topK(x: Tensor, count: Dim): { values: Tensor; indices: Tensor } {
  const best = operator("TopK", [x, integers([count])], x.type, x.shape.with(-1, count), {}, 2);
  const values = { ...best, shape: x.shape.with(-1, sizeOf(best, x.shape.length - 1)) };
  return { values, indices: cast(outputOf(values, 1, "int64", values.shape), "float32") };
}

/** [batch, n] at indices [batch, k] → [batch, k] */
export function pick(x: Tensor, indices: AnyTensor): Tensor {
  return operator("GatherElements", [x, cast(indices, "int64")], x.type, indices.shape, { axis: 1 });
}
