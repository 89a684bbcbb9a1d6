import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate, openExtractor, train } from "../../src/index.ts";
import { labelled, TINY_SET } from "../support/labelled.ts";
import { scratchFolder } from "../support/scratch.ts";
import { tinyEncoder } from "../support/tinyEncoder.ts";
import { tinyOptions } from "../support/trainTiny.ts";

const defaults = await tinyOptions(TINY_SET, { width: 32, maxWords: 3 }, { epochs: 3 });
const run = (options) => train({ ...defaults, out: join(scratchFolder(), "tiny"), ...options });

test("a tiny set is learnt, saved and served, and can be trained further", async () => {
  const out = join(scratchFolder(), "tiny");
  const { scores } = await run({ out, epochs: 15 });
  expect(scores).toMatchObject({ f1: 1, mentions: { f1: 1 } });
  expect(readdirSync(out).sort()).toEqual([
    "README.md",
    "spangraph.json",
    "tokenizer.json",
    "training.json",
    "weights.safetensors",
  ]);

  const extractor = await openExtractor({ model: out, device: "cpu" });
  expect(await evaluate(extractor, TINY_SET)).toEqual(scores);
  expect((await extractor.extract(TINY_SET[0].text)).mentions.map(({ entity }) => entity)).toEqual([
    0, 1, 0, 2,
  ]);
  await extractor.close();

  expect(
    await run({ start: { model: out }, epochs: 1, learningRate: 1e-5, headLearningRate: 1e-5 }),
  ).toMatchObject({ scores: { f1: 1 } });
  await expect(run({ out })).rejects.toMatchObject({ code: "MODEL_EXISTS" });
});

test("a model with adapters is served, and can be trained further with them or without", async () => {
  const out = join(scratchFolder(), "tiny");
  const { scores } = await run({
    out,
    epochs: 20,
    adapterRank: 8,
    learningRate: 1e-2,
    headLearningRate: 5e-3,
  });
  expect(scores.f1).toBe(1);
  const extractor = await openExtractor({ model: out, device: "cpu" });
  expect(await evaluate(extractor, TINY_SET)).toEqual(scores);
  await extractor.close();
  for (const adapterRank of [8, 4, undefined]) {
    const gently = { epochs: 1, learningRate: 1e-5, headLearningRate: 1e-5 };
    expect(await run({ ...gently, start: { model: out }, adapterRank })).toMatchObject({ scores: { f1: 1 } });
  }
});

test("a model lends its heads to a wider encoder, which then learns sooner", async () => {
  const out = join(scratchFolder(), "tiny");
  await run({ out, epochs: 15 });
  const encoder = await tinyEncoder(TINY_SET.map(({ text }) => text).join(" "), { width: 48 });
  const lent = await run({ start: { encoder, heads: out }, epochs: 4 });
  const fresh = await run({ start: { ...defaults.start, encoder }, epochs: 4 });
  const total = ({ f1ByEpoch }) => f1ByEpoch.reduce((a, b) => a + b);
  expect(total(lent)).toBeGreaterThan(total(fresh));
  await expect(run({ start: { encoder, heads: "classifier" } })).rejects.toMatchObject({
    code: "MODEL_INVALID",
  });
});

test("a saved model learns a new label, and its old predictions survive", async () => {
  const [first, second] = [join(scratchFolder(), "tiny"), join(scratchFolder(), "tiny")];
  // In a narrow head at a high rate, every unit can die for a pair, which then learns nothing more.
  const gently = { epochs: 15, learningRate: 1e-3, headLearningRate: 5e-3 };
  await run({ ...gently, out: first, start: { ...defaults.start, network: { width: 128, maxWords: 3 } } });
  const added = labelled("[Sceaux:City] in [Paris:Region].", ["Sceaux", "PART_OF_REGION", "Paris"]);
  const all = [...TINY_SET, added];
  await run({ ...gently, out: second, start: { model: first }, train: Array(20).fill(all).flat(), dev: all });
  const extractor = await openExtractor({ model: second, device: "cpu" });
  expect([(await evaluate(extractor, TINY_SET)).f1, (await evaluate(extractor, [added])).f1]).toEqual([1, 1]);
  await extractor.close();
});

test("an interrupted run resumes, and ends with the very weights of an unbroken one", async () => {
  const [unbroken, broken] = [join(scratchFolder(), "tiny"), join(scratchFolder(), "tiny")];
  const reported = [];
  await run({ out: unbroken, onProgress: ({ step }) => reported.push(step) });

  const controller = new AbortController();
  const stopHalfway = ({ step, steps }) => step >= steps / 2 && controller.abort();
  await expect(
    run({ out: broken, signal: controller.signal, onProgress: stopHalfway }),
  ).rejects.toMatchObject({ name: "AbortError" });
  await expect(run({ out: broken, seed: 2 })).rejects.toMatchObject({ code: "CHECKPOINT_MISMATCH" });

  const progress = [];
  await run({ out: broken, onProgress: (each) => progress.push(each) });
  const stop = reported.findIndex((step) => step >= progress[0].steps / 2);
  expect(progress.map(({ step }) => step)).toEqual(reported.slice(stop + 1));
  expect(progress.at(-1).secondsLeft).toBe(0);
  expect(
    readFileSync(join(broken, "weights.safetensors")).equals(
      readFileSync(join(unbroken, "weights.safetensors")),
    ),
  ).toBe(true);
});

test("labels that the model cannot represent are counted, and still count against recall", async () => {
  const wide = labelled("[Pierre Curie:Person] lived in [the old town of Paris:City].", [
    "Pierre Curie",
    "LIVED_IN",
    "the old town of Paris",
  ]);
  const counts = [];
  const { scores } = await run({
    train: [wide],
    dev: [wide],
    epochs: 1,
    onLabels: (each) => counts.push(each),
  });
  expect(counts).toEqual([{ mentions: 2, facts: 1, unreachableMentions: 1, unreachableFacts: 1 }]);
  expect(scores).toMatchObject({ gold: 1, recall: 0 });
});
