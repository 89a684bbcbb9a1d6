import { gemm } from "./gemm.ts";
import { flattenRows, reshape, sum, sumToShape, total, transposeMatrices } from "./shaping.ts";
import { broadcastShapes, differentiable, fixedSize, operator, scalar, type Tensor } from "./Tensor.ts";

export type Operand = Tensor | number;

export const toTensor = (x: Operand): Tensor => (typeof x === "number" ? scalar(x) : x);

function unary(name: string, pullback: (dy: Tensor, x: Tensor, y: Tensor) => Tensor) {
  return (x: Tensor): Tensor => {
    const y = operator(name, [x], x.type, x.shape);
    return differentiable(y, [x], (dy) => [pullback(dy, x, y)]);
  };
}

function binary(name: string, pullback: (dy: Tensor, a: Tensor, b: Tensor, y: Tensor) => [Tensor, Tensor]) {
  return (left: Operand, right: Operand): Tensor => {
    const [a, b] = [toTensor(left), toTensor(right)];
    const y = operator(name, [a, b], a.type, broadcastShapes(a.shape, b.shape));
    return differentiable(y, [a, b], (dy) => {
      const [da, db] = pullback(dy, a, b, y);
      return [sumToShape(da, a.shape), sumToShape(db, b.shape)];
    });
  };
}

type Unary = ReturnType<typeof unary>;
type Binary = ReturnType<typeof binary>;

export const add: Binary = binary("Add", (dy) => [dy, dy]);
export const sub: Binary = binary("Sub", (dy) => [dy, neg(dy)]);
export const mul: Binary = binary("Mul", (dy, a, b) => [mul(dy, b), mul(dy, a)]);
export const div: Binary = binary("Div", (dy, _a, b, y) => [div(dy, b), neg(div(mul(dy, y), b))]);

export const neg: Unary = unary("Neg", (dy) => neg(dy));
export const abs: Unary = unary("Abs", (dy, x) => mul(dy, operator("Sign", [x], x.type, x.shape)));
export const exp: Unary = unary("Exp", (dy, _x, y) => mul(dy, y));
export const log: Unary = unary("Log", (dy, x) => div(dy, x));
export const sqrt: Unary = unary("Sqrt", (dy, _x, y) => div(dy, mul(y, 2)));
export const relu: Unary = unary("Relu", (dy, _x, y) => mul(dy, operator("Sign", [y], y.type, y.shape)));
export const sigmoid: Unary = unary("Sigmoid", (dy, _x, y) => mul(dy, mul(y, sub(1, y))));

export const tanh: Unary = unary("Tanh", (dy, _x, y) => mul(dy, sub(1, mul(y, y))));

/** Over the last axis, as is `logSoftmax`. */
export const softmax: Unary = unary("Softmax", (dy, _x, y) => mul(y, sub(dy, sum(mul(dy, y), [-1]))));

export const logSoftmax: Unary = unary("LogSoftmax", (dy, _x, y) => sub(dy, mul(exp(y), sum(dy, [-1]))));

/** GELU′(x) = Φ(x) + x φ(x) */
export const gelu: Unary = unary("Gelu", (dy, x) => {
  const u = mul(x, Math.SQRT1_2);
  const erf = operator("Erf", [u], u.type, u.shape);
  const bell = exp(sub(Math.log(2 / Math.sqrt(Math.PI)), mul(u, u)));
  return mul(dy, add(mul(add(erf, mul(u, bell)), 0.5), 0.5));
});

export function addAll(first: Tensor, ...others: Tensor[]): Tensor {
  return others.reduce((a, b) => add(a, b), first);
}

/** [..., m, k] × [..., k, n] → [..., m, n], with the leading axes broadcast. */
export function matmul(a: Tensor, b: Tensor): Tensor {
  const leading = broadcastShapes(a.shape.slice(0, -2), b.shape.slice(0, -2));
  const y = operator("MatMul", [a, b], "float32", [...leading, a.shape.at(-2)!, b.shape.at(-1)!]);
  return differentiable(y, [a, b], (dy) => [
    sumToShape(matmul(dy, transposeMatrices(b)), a.shape),
    sumToShape(matmul(transposeMatrices(a), dy), b.shape),
  ]);
}

/** x Wᵀ + b, for x [..., in], weight [out, in] and bias [out]. */
export function affine(x: Tensor, weight: Tensor, bias: Tensor): Tensor {
  const rows = flattenRows(x);
  const outputs = fixedSize(weight, 0);
  const y = gemm([rows, weight, bias], [rows.shape[0]!, outputs], { transB: 1 });
  const product = differentiable(y, [rows, weight, bias], (dy) => [
    gemm([dy, weight], rows.shape),
    gemm([dy, rows], weight.shape, { transA: 1 }),
    sumToShape(dy, bias.shape),
  ]);
  return reshape(product, x.shape.with(-1, outputs));
}

/** Σ weight · (log(1 + eˣ) − label · x), in a form that cannot overflow. Labels and weights are data. */
export function binaryCrossEntropy(logits: Tensor, labels: Tensor, weights: Operand): Tensor {
  const softplus = add(relu(logits), log(add(exp(neg(abs(logits))), 1)));
  const loss = total(mul(sub(softplus, mul(labels, logits)), weights));
  return differentiable(loss, [logits], (dy) => [mul(mul(sub(sigmoid(logits), labels), weights), dy)]);
}
