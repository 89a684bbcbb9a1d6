import { cpSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openExtractor } from "../../src/index.ts";
import { findModel } from "../../src/networks/modelFolder.ts";
import { readSafetensors } from "../../src/networks/safetensors.ts";
import { scratchFolder } from "../support/scratch.ts";

const shipped = findModel("default");

function copyWith(change) {
  const folder = scratchFolder();
  cpSync(shipped, folder, { recursive: true });
  const path = join(folder, "spangraph.json");
  const config = JSON.parse(readFileSync(path, "utf8"));
  change(config, folder);
  writeFileSync(path, JSON.stringify(config));
  return folder;
}

test.each(["default", "classifier"])("the shipped model %s is at most 25 MB", (name) => {
  const sizes = readdirSync(join("models", name)).map((file) => statSync(join("models", name, file)).size);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(25_000_000);
});

test.each([
  ["MODEL_TOO_NEW", "from a later release", (config) => config.formatVersion++],
  ["MODEL_INVALID", "whose labels do not fit its weights", (config) => config.ontology.types.pop()],
  [
    "MODEL_INVALID",
    "with truncated weights",
    (_, folder) => truncateSync(join(folder, "weights.safetensors"), 1_000_000),
  ],
])("%s: a model %s is refused when it is opened", async (code, _, change) => {
  await expect(openExtractor({ model: copyWith(change), device: "cpu" })).rejects.toMatchObject({ code });
});

test("a missing model is named", async () => {
  await expect(openExtractor({ model: "nowhere" })).rejects.toMatchObject({
    message: 'There is no model at "nowhere"; give a folder that holds spangraph.json, or "default".',
  });
});

test("half-precision weights are read as floats", async () => {
  const header = Buffer.from(
    JSON.stringify({
      a: { dtype: "F16", shape: [1], data_offsets: [0, 2] },
      b: { dtype: "BF16", shape: [1], data_offsets: [2, 4] },
    }),
  );
  const bytes = Buffer.concat([
    Buffer.from([header.length, 0, 0, 0, 0, 0, 0, 0]),
    header,
    Buffer.from([0x00, 0x3e, 0x20, 0xc0]),
  ]);
  const { weights } = await readSafetensors(join(scratchFolder({ file: bytes }), "file"));
  expect([...weights.values()].map(({ data }) => data[0])).toEqual([1.5, -2.5]);
});
