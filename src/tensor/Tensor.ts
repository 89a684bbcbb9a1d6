export type ElementType = "float32" | "float16" | "bfloat16" | "int8" | "int32" | "int64" | "bool";

/** A size known now, or a one-element tensor that holds it when the graph runs. */
export type Dim = number | Tensor<"int64">;
export type Shape = readonly Dim[];

/** The graph that a loop runs at each step. It may also use tensors from outside the loop. */
export interface Body {
  inputs: readonly AnyTensor[];
  outputs: readonly AnyTensor[];
  /** What the body reads in place of one of the whole graph's inputs. */
  standIn?(name: string, tensor: AnyTensor): AnyTensor | undefined;
}

/** A bare number is an ONNX integer; `{ float }` is a float. */
export type Attribute = number | string | readonly number[] | { float: number } | Body;
export type Attributes = Readonly<Record<string, Attribute>>;
export type ConstantData = Float32Array | Uint16Array | Int8Array | Int32Array | BigInt64Array;

export interface Operator {
  kind: "operator";
  /** A standard operator, or a contributed one such as `com.microsoft.BiasGelu`. */
  name: string;
  /** `undefined` skips an optional input. */
  inputs: readonly (AnyTensor | undefined)[];
  attributes: Attributes;
  outputCount: number;
}

export type Source = Operator | { kind: "input"; name: string } | { kind: "constant"; data: ConstantData };

export interface Derivative {
  inputs: readonly Tensor[];
  /** From the gradient of the result to the gradient of each input. */
  pullback(gradient: Tensor): readonly Tensor[];
}

/** A value that a graph will compute. A graph is whatever its outputs depend on. */
export interface Tensor<T extends ElementType = "float32"> {
  readonly type: T;
  readonly shape: Shape;
  readonly source: Source;
  /** Which of the source's outputs this is. */
  readonly output: number;
  /** Absent where no gradient flows back. */
  readonly derivative?: Derivative;
}

export type AnyTensor = Tensor<ElementType>;

/** Applies one ONNX operator. No gradient flows through the result until `differentiable` gives it one. */
export function operator<T extends ElementType>(
  name: string,
  inputs: Operator["inputs"],
  type: T,
  shape: Shape,
  attributes: Attributes = {},
  outputCount = 1,
): Tensor<T> {
  return { type, shape, output: 0, source: { kind: "operator", name, inputs, attributes, outputCount } };
}

/** Another output of the operator that made `first`. */
export function outputOf<T extends ElementType>(
  first: AnyTensor,
  output: number,
  type: T,
  shape: Shape,
): Tensor<T> {
  return { type, shape, output, source: first.source };
}

/** Attaches a derivative. The pullback's type makes it return exactly one gradient for each input. */
export function differentiable<T extends ElementType, const Inputs extends readonly Tensor<T>[]>(
  result: Tensor<T>,
  inputs: Inputs,
  pullback: (gradient: Tensor) => { readonly [Index in keyof Inputs]: Tensor },
): Tensor<T> {
  if (result.type !== "float32") return result;
  return { ...result, derivative: { inputs, pullback } as Derivative };
}

export function stopGradient(x: Tensor): Tensor {
  return { ...x, derivative: undefined };
}

/** The size that an axis has when the graph runs. The runtime knows it without waiting for a GPU. */
export function sizeOf(x: AnyTensor, axis: number): Dim {
  return operator("Shape", [x], "int64", [1], { start: axis, end: axis + 1 });
}

/** A value fed at each run. `null` marks an axis whose size varies. */
export function input<T extends ElementType>(
  name: string,
  type: T,
  sizes: readonly (number | null)[],
): Tensor<T> {
  const shape: Dim[] = [];
  const tensor: Tensor<T> = { type, shape, output: 0, source: { kind: "input", name } };
  shape.push(...sizes.map((size, axis) => size ?? sizeOf(tensor, axis)));
  return tensor;
}

export function constant<T extends ElementType>(
  type: T,
  data: ConstantData,
  shape: readonly number[],
): Tensor<T> {
  return { type, shape, output: 0, source: { kind: "constant", data } };
}

export function scalar(value: number): Tensor {
  return constant("float32", Float32Array.of(value), []);
}

/** A vector of sizes, axes or positions, as ONNX operators take them. */
export function integers(values: Shape): Tensor<"int64"> {
  if (values.every((value) => typeof value === "number")) {
    return constant("int64", BigInt64Array.from(values, BigInt), [values.length]);
  }
  const parts = values.map((value) => (typeof value === "number" ? integers([value]) : value));
  return operator("Concat", parts, "int64", [values.length], { axis: 0 });
}

function combineDims(name: string, combine: (a: number, b: number) => number) {
  return (a: Dim, b: Dim): Dim =>
    typeof a === "number" && typeof b === "number"
      ? combine(a, b)
      : operator(name, [integers([a]), integers([b])], "int64", [1]);
}

export const dimSum = combineDims("Add", (a, b) => a + b);
export const dimDifference = combineDims("Sub", (a, b) => a - b);
export const dimProduct = combineDims("Mul", (a, b) => a * b);
export const dimMinimum = combineDims("Min", Math.min);

/** The size of an axis that cannot vary, such as a layer's width. */
export function fixedSize(x: AnyTensor, axis: number): number {
  const size = x.shape.at(axis);
  if (typeof size !== "number") throw new Error(`Axis ${axis} must have a fixed size.`);
  return size;
}

/** The shape of an elementwise result, by NumPy's rules. */
export function broadcastShapes(a: Shape, b: Shape): Shape {
  const rank = Math.max(a.length, b.length);
  return Array.from({ length: rank }, (_, axis) => {
    const left = a.at(axis - rank) ?? 1;
    const right = b.at(axis - rank) ?? 1;
    if (left === 1) return right;
    if (typeof left === "number" && typeof right === "number" && right !== 1 && right !== left) {
      throw new Error(`Sizes ${left} and ${right} do not broadcast.`);
    }
    return left;
  });
}
