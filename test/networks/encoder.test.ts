import { expect, test } from "vitest";
import { planWindows } from "../../src/extraction/planWindows.ts";
import { tokeniseWindow } from "../../src/extraction/tokeniseWindow.ts";
import { createTokenizer } from "../../src/networks/createTokenizer.ts";
import { encode, tokenInputs } from "../../src/networks/encoder.ts";
import { loadEncoder } from "../../src/networks/loadEncoder.ts";
import { inferenceLayers } from "../../src/tensor/inferenceLayers.ts";
import { compute } from "../../src/tensor/session.ts";
import { stackRows } from "../../src/tensor/stackRows.ts";
// Made by bench/baselines/reference_states.py.
import reference from "../fixtures/referenceStates.json";
import { scratchFolder } from "../support/scratch.ts";

// The base encoders are 2 GB of downloads.
const encoders = Object.keys(reference.encoders).filter(
  (name) => process.env.TEST_ALL_ENCODERS || name.includes("MiniLM"),
);

test.each(encoders)("%s gives the tokens and hidden states of Hugging Face Transformers", async (name) => {
  const { config, tokenizer: definition, weights } = await loadEncoder(name);
  const tokenizer = createTokenizer(definition);
  const { rows } = tokeniseWindow(planWindows(reference.text, tokenizer, config.maxTokens)[0], tokenizer);
  expect(rows.tokenId).toEqual(reference.encoders[name].tokens);

  const noCases = { shape: [3, config.width], data: new Float32Array(3 * config.width) };
  const layers = inferenceLayers(new Map([...weights, ["letterCases", noCases]]), "float32");
  // The second row is longer, so the first is padded.
  const longer = {
    ...rows,
    tokenId: [...rows.tokenId, 5, 6],
    letterCase: [...rows.letterCase, 0, 0],
    present: [...rows.present, 1, 1],
  };
  const { states } = await compute(
    { states: encode(layers, config, tokenInputs()) },
    stackRows([rows, longer]),
  );
  const errors = reference.encoders[name].states.map((value, index) =>
    Math.abs(value - states[index * reference.stride]),
  );
  expect(Math.max(...errors)).toBeLessThan(1e-4);
});

test("an unsupported architecture is refused by name", async () => {
  const folder = scratchFolder({ "config.json": '{"model_type": "gpt2"}' });
  await expect(loadEncoder(folder)).rejects.toMatchObject({
    code: "ENCODER_UNSUPPORTED",
    message: `The encoder ${folder} is a "gpt2" model; use one of bert, roberta.`,
  });
});

test("a path that does not exist is not taken for an id", async () => {
  await expect(loadEncoder("../no/such/folder")).rejects.toMatchObject({ code: "ENCODER_NOT_FOUND" });
});
