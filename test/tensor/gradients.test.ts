import { expect, test } from "vitest";
import * as arithmetic from "../../src/tensor/arithmetic.ts";
import { createDropout } from "../../src/tensor/dropout.ts";
import * as gathering from "../../src/tensor/gathering.ts";
import * as pooling from "../../src/tensor/pooling.ts";
import { seededRandom } from "../../src/tensor/random.ts";
import * as recurrence from "../../src/tensor/recurrence.ts";
import { compute } from "../../src/tensor/session.ts";
import * as shaping from "../../src/tensor/shaping.ts";
import { constant, input, scalar } from "../../src/tensor/Tensor.ts";
import * as transformer from "../../src/tensor/transformer.ts";
import { expectGradients, randomValues } from "../support/gradientCheck.ts";

const ops = { ...arithmetic, ...gathering, ...shaping, ...transformer, ...pooling, ...recurrence };
const data = (shape, ...values) => constant("float32", Float32Array.from(values), shape);
const positive = (x) => ops.add(x, 2);

// The shapes of the inputs, and the expression. A negative size is one that the graph learns only when it runs.
const CASES = {
  add: [
    [
      [-2, 3, 4],
      [3, 1],
    ],
    ops.add,
  ],
  sub: [
    [
      [-2, 1, 4],
      [-2, -3, 1],
    ],
    ops.sub,
  ],
  mul: [[[-2, 3], []], ops.mul],
  div: [[[-2, 3], [3]], (a, b) => ops.div(a, positive(b))],
  addAll: [[[2, 3], [3]], (a, b) => ops.addAll(a, b, a)],
  neg: [[[-5]], ops.neg],
  abs: [[[-5]], ops.abs],
  exp: [[[-5]], ops.exp],
  log: [[[-5]], (x) => ops.log(positive(x))],
  sqrt: [[[-5]], (x) => ops.sqrt(positive(x))],
  relu: [[[-8]], ops.relu],
  sigmoid: [[[-5]], ops.sigmoid],
  gelu: [[[-12]], (x) => ops.gelu(ops.mul(x, 3))],
  softmax: [[[-2, -5]], ops.softmax],
  matmul: [
    [
      [-2, 1, 3, 4],
      [5, 4, 2],
    ],
    ops.matmul,
  ],
  affine: [[[-2, -3, 4], [5, 4], [5]], ops.affine],
  binaryCrossEntropy: [
    [[-2, 2]],
    (x) => ops.binaryCrossEntropy(ops.mul(x, 5), data([2, 2], 1, 0, 0.3, 1), data([2], 1, 0.15)),
  ],
  reshape: [[[-2, 6]], (x) => ops.reshape(x, [x.shape[0], 2, 3])],
  flattenRows: [[[-2, -3, 2]], ops.flattenRows],
  unsqueeze: [[[-2, 3]], (x) => ops.unsqueeze(x, -2)],
  transpose: [[[-2, 3, 4]], (x) => ops.transpose(x, [1, 2, 0])],
  transposeMatrices: [[[-2, 3, 4]], ops.transposeMatrices],
  slice: [[[2, -6]], (x) => ops.slice(x, -1, 1, 3)],
  pad: [[[2, -3]], (x) => ops.pad(x, 1, 2, 1)],
  concat: [
    [
      [2, -3],
      [2, -2],
    ],
    (a, b) => ops.concat([a, b, a], 1),
  ],
  expand: [[[-2, 1]], (x) => ops.expand(x, [3, x.shape[0], 4])],
  sum: [[[-2, 3, 4]], (x) => ops.sum(x, [0, -1])],
  sumToShape: [[[-2, 3, 4]], (x) => ops.sumToShape(x, [3, 1])],
  total: [[[-2, 3]], ops.total],
  shiftedCopies: [[[-2, -3, 2]], (x) => ops.shiftedCopies(x, 4)],
  lookUp: [[[4, 3]], (table) => ops.lookUp(table, data([2, 3], 0, 2, 2, 3, 2, 0))],
  gatherRows: [[[-2, -4, 3]], (x) => ops.gatherRows(x, data([2, 3], 0, 2, 2, 3, 1, 0))],
  layerNorm: [[[-2, -3, 6], [6], [6]], (x, gain, bias) => ops.layerNorm(x, gain, bias, 1e-5)],
  attention: [[[-2, -3, 18]], (x) => ops.attention(ops.mul(x, 2), 2, data([2, 3], 1, 1, 1, 1, 1, 0))],
  paddingScores: [[[-2, -3]], (x) => ops.mul(ops.paddingScores(x), 1e-4)],
  tanh: [[[-5]], ops.tanh],
  logSoftmax: [[[-2, -5]], ops.logSoftmax],
  meanPool: [[[1, -3, 2]], (x) => ops.meanPool(x, data([1, 2, 3], 1, 1, 0, 0, 0, 0))],
  maxPool: [[[2, -3, 2]], (x) => ops.maxPool(x, data([2, 3], 0, 1, 1, 0, 0, 0))],
  lstm: [
    [
      [-2, -5, 12],
      [3, 12],
    ],
    ops.lstm,
  ],
  dropout: [[[-3, 4]], (x) => createDropout(0.3, scalar(0.5), seededRandom(1))(x)],
};

test("every differentiable operation has a case", () => {
  const untested = Object.keys(ops).filter((name) => typeof ops[name] === "function" && !CASES[name]);
  expect(untested).toEqual(["toTensor"]);
});

test.each(Object.entries(CASES))(
  "the gradient of %s agrees with finite differences",
  async (_name, [shapes, build]) => {
    const random = seededRandom(3);
    const variables = shapes.map((shape, index) =>
      input(
        `x${index}`,
        "float32",
        shape.map((size) => (size < 0 ? null : size)),
      ),
    );
    const feeds = Object.fromEntries(
      shapes.map((shape, index) => [`x${index}`, randomValues(shape.map(Math.abs), random)]),
    );
    const result = build(...variables);
    // Unequal weights, or a wrong gradient could hide in a plain sum.
    const { values } = await compute({ values: result }, feeds);
    const weights = ops.reshape(
      data([values.length], ...randomValues([values.length], random).data),
      result.shape,
    );
    await expectGradients(ops.total(ops.mul(result, weights)), variables, feeds, { probes: 40, step: 5e-3 });
  },
);
