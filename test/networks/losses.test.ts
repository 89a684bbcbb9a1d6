import { describe, expect, test } from "vitest";
import { jointOutputs } from "../../src/networks/jointNetwork.ts";
import { pcnn } from "../../src/networks/pcnn.ts";
import { ABLATIONS } from "../../src/networks/smhsPaper.ts";
import { inferenceLayers } from "../../src/tensor/inferenceLayers.ts";
import { seededRandom } from "../../src/tensor/random.ts";
import { compute, floatFeed } from "../../src/tensor/session.ts";
import { trainingLayers } from "../../src/tensor/trainingLayers.ts";
import { jointLearner } from "../../src/training/jointLearner.ts";
import { pcnnLearner } from "../../src/training/pcnnLearner.ts";
import { startingModel } from "../../src/training/startingModel.ts";
import { expectGradients } from "../support/gradientCheck.ts";
import { TINY_SET } from "../support/labelled.ts";
import { tinyEncoder } from "../support/tinyEncoder.ts";

const encoder = await tinyEncoder(TINY_SET.map(({ text }) => text).join(" "), { width: 8 });

async function prepare(network) {
  const model = await startingModel({ encoder, network }, "tiny", TINY_SET);
  const { objective } = (network.architecture === "pcnn" ? pcnnLearner : jointLearner)(model, TINY_SET);
  function build(graph, weights = model.weights) {
    const { layers, variables } = trainingLayers(weights, seededRandom(1), (x) => x);
    const result = graph(layers);
    const feeds = Object.fromEntries(
      variables.map(({ name, initial }) => [name, floatFeed(initial.data, initial.shape)]),
    );
    return { result, variables, feeds };
  }
  return { model, ...objective, build, batchOf: objective.feeds };
}

const SMHS = { architecture: "smhs", width: 8, maxWords: 3 };
const PAPER = { architecture: "smhs-paper", maxWords: 3 };

describe.each([
  SMHS,
  PAPER,
  ...ABLATIONS.map((ablation) => ({ ...PAPER, ablation })),
  { architecture: "pcnn" },
  { architecture: "pcnn", features: "entities", loss: "cross-entropy" },
  { architecture: "pcnn", features: "cls" },
])("%j", (network) => {
  test("the gradient of the whole loss agrees with finite differences, for every weight", async () => {
    const { build, loss, batchOf, examples } = await prepare(network);
    const { result, variables, feeds } = build(loss);
    // A maximum has corners, which only small steps stay clear of.
    const step = network.architecture === "pcnn" ? 1e-3 : 2e-2;
    await expectGradients(
      result,
      variables.map(({ tensor }) => tensor),
      { ...feeds, ...batchOf(examples) },
      { probes: 3, step, tolerance: 0.03 },
    );
  });

  test("padding adds nothing to the loss", async () => {
    const { build, loss, batchOf, examples, isMean } = await prepare(network);
    const { result, feeds } = build(loss);
    async function summedLoss(batch) {
      const count = batch.reduce((total, { rows }) => total + (rows.spanPresent?.length ?? 1), 0);
      return (await compute({ result }, { ...feeds, ...batchOf(batch) })).result[0] * (isMean ? count : 1);
    }
    let apart = 0;
    for (const example of examples) apart += await summedLoss([example]);
    expect((await summedLoss(examples)) / apart).toBeCloseTo(1, 4);
  });
});

test.each([SMHS, PAPER])(
  "the fused inference graph of $architecture computes what the training graph does",
  async (network) => {
    const { model, build, batchOf, examples } = await prepare(network);
    const outputs = (layers) => jointOutputs(layers, model.config);
    const everySpanLikely = { shape: [3], data: new Float32Array(3) };
    const { result, variables, feeds } = build(
      outputs,
      new Map([...model.weights, ["span.types.bias", everySpanLikely]]),
    );
    const weights = new Map([...model.weights, ...variables.map(({ name, initial }) => [name, initial])]);
    const batch = batchOf(examples.slice(0, 1));
    const trained = await compute(result, { ...feeds, ...batch });
    const served = await compute(outputs(inferenceLayers(weights, "float32")), batch);
    expect(served.mentions.length).toBeGreaterThan(20);
    expect(served.mentions).toEqual(trained.mentions);
    expect(
      Math.max(...served.pairLogits.map((logit, index) => Math.abs(logit - trained.pairLogits[index]))),
    ).toBeLessThan(1e-4);
  },
);

test("the focal loss is −α (1 − p)^γ log p", async () => {
  const { model, build, loss, batchOf, examples } = await prepare({ architecture: "pcnn", gamma: 1.5 });
  const { result, feeds } = build(loss);
  const batch = { ...feeds, ...batchOf(examples.slice(0, 1)) };
  const { logP } = await compute({ logP: build((layers) => pcnn(layers, model.config)).result }, batch);
  const p = Math.exp(logP[examples[0].label]);
  const alpha = 1 - examples.filter(({ label }) => label === examples[0].label).length / examples.length;
  expect((await compute({ result }, batch)).result[0]).toBeCloseTo(-alpha * (1 - p) ** 1.5 * Math.log(p), 4);
});

test("a setting of another architecture is refused", async () => {
  await expect(prepare({ architecture: "smhs", mapping: "end" })).rejects.toMatchObject({
    code: "SETTING_INVALID",
    message: 'The settings of smhs: Unrecognized key: "mapping".',
  });
});
