import { expect, test } from "vitest";
import { adaptedAffine, mergeAdapters } from "../../src/tensor/adapters.ts";
import { affine, mul, sub, tanh } from "../../src/tensor/arithmetic.ts";
import { gradients } from "../../src/tensor/gradients.ts";
import { inferenceLayers } from "../../src/tensor/inferenceLayers.ts";
import { openOptimiser } from "../../src/tensor/openOptimiser.ts";
import { dequantise, quantise } from "../../src/tensor/quantisation.ts";
import { seededRandom } from "../../src/tensor/random.ts";
import { compute } from "../../src/tensor/session.ts";
import { total } from "../../src/tensor/shaping.ts";
import { constant, input } from "../../src/tensor/Tensor.ts";
import { weightConstant } from "../../src/tensor/Weights.ts";
import { expectGradients, randomValues } from "../support/gradientCheck.ts";

const random = seededRandom(1);
const weightOf = (shape, limit = 1) => ({ shape, data: randomValues(shape, random, -limit, limit).data });
const tensorOf = (...settings) => weightConstant(weightOf(...settings));

test("an adapted layer's gradients agree with finite differences", async () => {
  const shapes = { x: [2, 3, 4], down: [2, 4], up: [5, 2] };
  const [x, down, up] = Object.entries(shapes).map(([name, shape]) => input(name, "float32", shape));
  const feeds = Object.fromEntries(
    Object.entries(shapes).map(([name, shape]) => [name, randomValues(shape, random)]),
  );
  const y = adaptedAffine(x, tensorOf([5, 4]), tensorOf([5]), down, up);
  await expectGradients(total(mul(y, tensorOf([2, 3, 5]))), [x, down, up], feeds);
});

test("through an int8 matrix, a token with a tiny or no gradient keeps it beside one with a large one", async () => {
  const matrix = (await quantise(new Map([["w.weight", weightOf([200, 150])]]))).get("w.weight");
  const [x, bias] = [tensorOf([3, 150]), tensorOf([200])];
  const slopes = mul(tensorOf([3, 200]), constant("float32", Float32Array.of(100, 1e-4, 0), [3, 1]));
  const slopeOf = (y) => gradients(total(mul(y, slopes)), [x])[0];
  const { rough, exact } = await compute({
    rough: slopeOf(adaptedAffine(x, matrix, bias, tensorOf([2, 150]), tensorOf([200, 2], 0))),
    exact: slopeOf(affine(x, weightConstant(await dequantise(matrix)), bias)),
  });
  const length = (values, row) => Math.hypot(...values.subarray(150 * row, 150 * (row + 1)));
  const errors = rough.map((value, index) => value - exact[index]);
  for (const row of [0, 1]) expect(length(errors, row) / length(exact, row)).toBeLessThan(0.02);
  expect(length(rough, 2)).toBe(0);
});

test("adapters learn, are served as they were trained, and can be folded into their matrices", async () => {
  const start = new Map([
    ["frozen.weight", weightOf([200, 150], 0.1)],
    ["frozen.bias", weightOf([200])],
  ]);
  const [x, target] = [tensorOf([8, 150]), tensorOf([8, 200], 0.5)];
  function loss(layers) {
    const error = sub(tanh(layers.linear("frozen", x, 200)), target);
    return total(mul(error, error));
  }
  const optimiser = await openOptimiser(loss, start, {
    steps: 100,
    learningRate: () => 0.02,
    warmUpShare: 0.1,
    weightDecay: 0,
    maxGradientNorm: 1,
    dropout: 0,
    adapters: { rank: 8, covers: (name) => name.startsWith("frozen.") },
    seed: 1,
    device: "cpu",
    stepsPerCall: 100,
  });
  const [first] = await optimiser.learn(Array(100).fill({}));
  const weights = await optimiser.weights();
  await optimiser.close();
  expect(weights.get("frozen.bias")).toBe(start.get("frozen.bias"));
  const merged = await mergeAdapters(weights);
  expect([...merged.keys()]).toEqual([...start.keys()]);
  expect(await mergeAdapters(weights, 8)).toEqual(weights);
  const losses = await compute({
    int8: loss(inferenceLayers(weights, "int8")),
    float: loss(inferenceLayers(weights, "float32")),
    merged: loss(inferenceLayers(merged, "float32")),
  });
  for (const [value] of Object.values(losses)) expect(value).toBeLessThan(first / 50);
});

test("an outlying feature or token costs the others nothing in int8", async () => {
  const weights = new Map([
    ...(await quantise(new Map([["w.weight", weightOf([200, 150])]]))),
    ["w.bias", weightOf([200])],
  ]);
  const values = weightOf([3, 150]);
  values.data = values.data.map(
    (value, index) => value * (index % 150 === 7 ? 50 : 1) * (index < 150 ? 100 : 1),
  );
  const outputOf = (...settings) =>
    inferenceLayers(weights, ...settings).linear("w", weightConstant(values), 200);
  const results = await compute({
    exact: outputOf("float32"),
    plain: outputOf("int8"),
    careful: outputOf("int8", true),
  });
  const worst = (name) =>
    Math.max(...results[name].map((value, index) => Math.abs(value - results.exact[index])).subarray(200));
  expect(worst("careful")).toBeLessThan(0.1);
  expect(worst("plain")).toBeGreaterThan(1);
});
