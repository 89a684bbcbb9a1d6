import { afterAll, expect, test } from "vitest";
import { halvingOnMemory } from "../../src/extraction/openNetwork.ts";
import { openExtractor, presentExtraction } from "../../src/index.ts";

const extractor = await openExtractor({ device: "cpu" });
afterAll(extractor.close);

const FILLER =
  "The weather that year was mild, and the harvest came early. Prices rose a little in the autumn and fell again by spring.\n\n".repeat(
    40,
  );

async function factsOf(text, relation, subject) {
  const { facts } = presentExtraction(
    text,
    await extractor.extract(text, { subject }),
    extractor.model.threshold,
  );
  return facts
    .filter((fact) => fact.relation === relation)
    .map(({ subject, object, quote }) => [subject.text, subject.start, object.text, quote.text]);
}

test("pages later, she leads back to the name, and the quote is her sentence", async () => {
  const last = "She studied at the University of Leeds.";
  expect(await factsOf(`Ingrid Solheim is a chemist.\n\n${FILLER}${last}`, "EDUCATED_AT")).toEqual([
    ["Ingrid Solheim", 0, "University of Leeds", last],
  ]);
});

test("the caller's subject goes before the name that the text opens with", async () => {
  const last = "The company is headquartered in Bergen.";
  const text = `Per Dahl wrote this report on Norvik Energy.\n\n${FILLER}${last}`;
  expect(await factsOf(text, "HEADQUARTERS_LOCATION", "Norvik Energy")).toEqual([
    ["Norvik Energy", text.indexOf("Norvik"), "Bergen", last],
  ]);
});

test("a batch that a device has no room for is halved, and any other failure is passed on", async () => {
  const run = async (batch) =>
    batch.length > 2 ? Promise.reject(new Error("CUDA failure 2: out of memory")) : batch.map(String);
  expect(await halvingOnMemory([1, 2, 3, 4, 5], run)).toEqual(["1", "2", "3", "4", "5"]);
  await expect(halvingOnMemory([1, 2], () => Promise.reject(new Error("No.")))).rejects.toThrow("No.");
});
