import { expect, test } from "vitest";
import { clipGradients, warmUpAndDecay } from "../../src/tensor/adamW.ts";
import { mul, sub } from "../../src/tensor/arithmetic.ts";
import { chooseDevice } from "../../src/tensor/chooseDevice.ts";
import { createDropout } from "../../src/tensor/dropout.ts";
import { openOptimiser } from "../../src/tensor/openOptimiser.ts";
import { dequantise, quantise } from "../../src/tensor/quantisation.ts";
import { seededRandom } from "../../src/tensor/random.ts";
import { compute, DEVICES, floatFeed } from "../../src/tensor/session.ts";
import { expand, total } from "../../src/tensor/shaping.ts";
import { constant, input, scalar } from "../../src/tensor/Tensor.ts";
import { randomValues } from "../support/gradientCheck.ts";

const vector = (...values) => constant("float32", Float32Array.from(values), [values.length]);
const SETTINGS = {
  steps: 10,
  learningRate: () => 0.1,
  warmUpShare: 0.2,
  weightDecay: 0.05,
  maxGradientNorm: 1,
  dropout: 0,
  seed: 1,
  device: "cpu",
};
const squares = (layers) => {
  const w = layers.parameter("w", [1, 1]);
  return total(mul(w, w));
};
const startingAt = (value) => new Map([["w", { shape: [1, 1], data: Float32Array.of(value) }]]);

test("steps follow the published AdamW update, with clipping and the schedule", async () => {
  const optimiser = await openOptimiser(squares, startingAt(0.7), SETTINGS);
  let [w, m, v] = [0.7, 0, 0];
  for (let step = 1; step <= 10; step++) {
    expect(await optimiser.learn([{}])).toEqual([expect.closeTo(w * w, 4)]);
    const gradient = Math.min(2 * w, 1);
    const rate = 0.1 * warmUpAndDecay(step, 10, 0.2);
    m = 0.9 * m + 0.1 * gradient;
    v = 0.999 * v + 0.001 * gradient ** 2;
    w -= rate * (0.05 * w + m / (1 - 0.9 ** step) / (Math.sqrt(v / (1 - 0.999 ** step)) + 1e-8));
  }
  expect((await optimiser.weights()).get("w").data[0]).toBeCloseTo(w, 4);
  await optimiser.close();
});

test("several steps in one call give what they give one at a time, whatever their shapes", async () => {
  const loss = (layers) => {
    const error = sub(layers.linear("line", input("x", "float32", [null, 2]), 3), 1);
    return total(mul(error, error));
  };
  const random = seededRandom(1);
  const batches = [3, 1, 4, 2, 5].map((rows) => ({
    x: floatFeed(randomValues([rows, 2], random).data, [rows, 2]),
  }));
  async function trainBy(stepsPerCall) {
    const optimiser = await openOptimiser(loss, new Map(), { ...SETTINGS, stepsPerCall });
    const losses = [];
    for (let start = 0; start < batches.length; start += stepsPerCall)
      losses.push(...(await optimiser.learn(batches.slice(start, start + stepsPerCall))));
    const state = await optimiser.state();
    await optimiser.close();
    return { losses, state };
  }
  const single = await trainBy(1);
  expect(new Set(single.losses).size).toBe(5);
  expect(await trainBy(3)).toEqual(single);
});

test("an overflow stops training before it spoils the weights", async () => {
  const optimiser = await openOptimiser(squares, startingAt(1e30), SETTINGS);
  await expect(optimiser.learn([{}])).rejects.toMatchObject({ code: "TRAINING_DIVERGED" });
  expect((await optimiser.weights()).get("w").data).toEqual(Float32Array.of(1e30));
  await optimiser.close();
});

test("the rate rises over the warm-up and then falls", () => {
  expect([1, 2, 3, 4, 5].map((step) => warmUpAndDecay(step, 5, 0.4))).toEqual([0.5, 1, 0.75, 0.5, 0.25]);
});

test("clipping takes the norm of all gradients together", async () => {
  const { clipped, norm } = clipGradients([vector(3), vector(0, 4)], 2.5);
  expect(await compute({ norm, a: clipped[0], b: clipped[1] })).toEqual({
    norm: Float32Array.of(5),
    a: Float32Array.of(1.5),
    b: Float32Array.of(0, 2),
  });
});

test("dropout zeroes its share, keeps the mean, and differs between steps and between uses", async () => {
  const ones = expand(scalar(1), [200, 100]);
  const masks = (noise) => {
    const dropout = createDropout(0.2, scalar(noise), seededRandom(1));
    return compute({ first: dropout(ones), second: dropout(ones) });
  };
  const { first, second } = await masks(0.25);
  expect(first.filter((value) => value === 0).length / first.length).toBeCloseTo(0.2, 1);
  expect(first.reduce((a, b) => a + b) / first.length).toBeCloseTo(1, 1);
  expect(second).not.toEqual(first);
  expect((await masks(0.26)).first).not.toEqual(first);
  expect((await masks(0.25)).first).toEqual(first);
});

test("int8 storage is off by at most half a step of each row's scale", async () => {
  const { data } = randomValues([256, 128], seededRandom(1));
  data.fill(0, 0, 128);
  const stored = (await quantise(new Map([["w", { shape: [256, 128], data }]]))).get("w");
  expect(stored.data).toBeInstanceOf(Int8Array);
  const restored = (await dequantise(stored)).data;
  expect(Math.max(...restored.map((value, index) => Math.abs(value - data[index])))).toBeLessThan(
    0.501 / 127,
  );
});

test.each(["cuda", "webgpu"])(
  "asking for %s gives that device or an error, never the CPU",
  async (device) => {
    expect([device, "DEVICE_UNAVAILABLE"]).toContain(await chooseDevice(device).catch(({ code }) => code));
  },
);

test("auto always finds a device", async () => {
  expect(DEVICES).toContain(await chooseDevice("auto"));
});
