import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { openReader, readTexts } from "../../src/extraction/openReader.ts";
import { openExtractor, presentExtraction } from "../../src/index.ts";
import { findModel, loadModel } from "../../src/networks/modelFolder.ts";
import { awkwardText, visible } from "../support/awkwardText.ts";

const extractor = await openExtractor({ device: "cpu", workers: 2 });
afterAll(() => extractor.close());

const example = (name) => readFileSync(`examples/corpus/${name}.txt`, "utf8");
const LONG = ["Marie_Curie", "Pierre_Curie", "Alfred_Nobel", "Branobel"].map(example).join("\n").repeat(3);

async function factsOf(text) {
  const { facts } = presentExtraction(text, await extractor.extract(text), extractor.model.threshold);
  return facts.map(({ subject, relation, object }) => `${subject.text} ${relation} ${object.text}`);
}

test("the shipped model finds a plain fact, with offsets that emoji and accents do not move", async () => {
  const sentence = "Ire\u0300ne Joliot-Curie was a chemist who was born in Paris.";
  expect(await factsOf(`🎉🎉 ${sentence}`)).toContain("Ire\u0300ne Joliot-Curie PLACE_OF_BIRTH Paris");
});

test("the end of a long document is read", async () => {
  const text = `${"The weather stayed mild and nothing happened. ".repeat(400)}\n\nAda Lovelace was a mathematician who was born in London.`;
  expect(await factsOf(text)).toContain("Ada Lovelace PLACE_OF_BIRTH London");
});

test("a name is found whole wherever text without punctuation is cut", async () => {
  const text = "and then Marie Curie went home again ".repeat(150);
  const { mentions, chunks } = await extractor.extract(text);
  expect(chunks.length).toBeGreaterThan(2);
  expect(mentions.map(({ start, end }) => text.slice(start, end))).toEqual(Array(150).fill("Marie Curie"));
});

test("a result does not depend on what else is being read, or on which thread reads it", async () => {
  const reader = await openReader(await loadModel(findModel("default")), extractor.model.version, {
    device: "cpu",
  });
  const texts = [LONG, example("Branobel"), "Paris is in France."];
  const together = await Promise.all(texts.map((text) => extractor.extract(text)));
  for (const [index, text] of texts.entries())
    expect(together[index]).toEqual(await reader.extract({ text }));
  await reader.close();
});

test("whatever the text, mentions are in order and every quote holds both ends of its fact, or all but the lead", async () => {
  async function check(text) {
    const { mentions, facts } = await extractor.extract(text);
    const leads = new Set();
    for (const [index, { start, end }] of mentions.entries()) {
      expect(start).toBeGreaterThanOrEqual(mentions[index - 1]?.end ?? 0);
      expect(text.slice(start, end)).toMatch(/^\S(.*\S)?$/s);
    }
    for (const { subject, object, quote } of facts) {
      const outside = [mentions[subject], mentions[object]].filter(
        (end) => end.start < quote.start || end.end > quote.end,
      );
      expect(outside.length).toBeLessThan(2);
      for (const { start } of outside) leads.add(start);
    }
    expect(leads.size).toBeLessThan(2);
  }
  await fc.assert(
    fc.asyncProperty(
      awkwardText.filter((text) => visible(text) !== ""),
      check,
    ),
    { seed: 1, numRuns: 25, examples: [[LONG], ["x"], ["x".repeat(2_000_000)]] },
  );
});

test.each([
  ["EMPTY_TEXT", " \n\u200b"],
  ["TEXT_TOO_LONG", "x".repeat(20_000_001)],
])("%s is refused", async (code, text) => {
  await expect(extractor.extract(text)).rejects.toMatchObject({ code });
});

test("an aborted extraction stops, and the extractor goes on working", async () => {
  const controller = new AbortController();
  const pending = extractor.extract(LONG.repeat(100), { signal: controller.signal });
  controller.abort();
  await expect(pending).rejects.toMatchObject({ name: "AbortError" });
  expect((await extractor.extract("Paris is in France.")).mentions).toHaveLength(2);
});

test("half precision, which CUDA uses, finds the facts that single precision does", async () => {
  const model = await loadModel(findModel("default"));
  async function factsAt(precision) {
    const text = "Marie Curie was born in Warsaw. She married Pierre Curie.";
    const [{ facts }] = await readTexts(model, [text], { device: "cpu", precision });
    return facts.filter(({ confidence }) => confidence > 0.5);
  }
  const single = await factsAt("float32");
  expect(single).not.toEqual([]);
  expect(await factsAt("float16")).toEqual(
    single.map((fact) => ({ ...fact, confidence: expect.closeTo(fact.confidence, 1) })),
  );
});
