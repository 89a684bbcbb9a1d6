import { expect, test } from "vitest";
import { createTokenizer } from "../../src/networks/createTokenizer.ts";
import { jointLoss, jointOutputs } from "../../src/networks/jointNetwork.ts";
import { inferenceLayers } from "../../src/tensor/inferenceLayers.ts";
import { seededRandom } from "../../src/tensor/random.ts";
import { compute, floatFeed } from "../../src/tensor/session.ts";
import { trainingLayers } from "../../src/tensor/trainingLayers.ts";
import { jointExamples, jointFeeds } from "../../src/training/jointExamples.ts";
import { startingModel } from "../../src/training/startingModel.ts";
import { expectGradients } from "../support/gradientCheck.ts";
import { TINY_SET } from "../support/labelled.ts";
import { tinyEncoder } from "../support/tinyEncoder.ts";

const encoder = await tinyEncoder(TINY_SET.map(({ text }) => text).join(" "), { width: 8 });
const model = await startingModel({ encoder, network: { width: 8, maxWords: 3 } }, "tiny", TINY_SET);
const { examples } = jointExamples(TINY_SET, createTokenizer(model.tokenizer), model.config);

function build(network, weights = model.weights) {
  const { layers, variables } = trainingLayers(weights, seededRandom(1), (x) => x);
  const result = network(layers, model.config);
  const feeds = Object.fromEntries(
    variables.map(({ name, initial }) => [name, floatFeed(initial.data, initial.shape)]),
  );
  return { result, variables, feeds };
}

test("the gradient of the whole loss agrees with finite differences, for every weight", async () => {
  const { result, variables, feeds } = build(jointLoss);
  const batch = jointFeeds(examples, model.config);
  await expectGradients(
    result,
    variables.map(({ tensor }) => tensor),
    { ...feeds, ...batch },
    { probes: 3, step: 2e-2, tolerance: 0.03 },
  );
});

test("padding adds nothing: the loss of a batch is the sum of its windows' losses", async () => {
  const { result, feeds } = build(jointLoss);
  const lossOf = async (batch) =>
    (await compute({ loss: result }, { ...feeds, ...jointFeeds(batch, model.config) })).loss[0];
  let apart = 0;
  for (const example of examples) apart += await lossOf([example]);
  expect(await lossOf(examples)).toBeCloseTo(apart, 3);
});

test("the fused inference graph computes what the training graph does", async () => {
  const everySpanLikely = { shape: [3], data: new Float32Array(3) };
  const { result, variables, feeds } = build(
    jointOutputs,
    new Map([...model.weights, ["span.types.bias", everySpanLikely]]),
  );
  const weights = new Map([...model.weights, ...variables.map(({ name, initial }) => [name, initial])]);
  const batch = jointFeeds(examples.slice(0, 1), model.config);
  const trained = await compute(result, { ...feeds, ...batch });
  const served = await compute(jointOutputs(inferenceLayers(weights, "float32"), model.config), batch);
  expect(served.mentions.length).toBeGreaterThan(20);
  expect(served.mentions).toEqual(trained.mentions);
  expect(
    Math.max(...served.pairLogits.map((logit, index) => Math.abs(logit - trained.pairLogits[index]))),
  ).toBeLessThan(1e-4);
});
