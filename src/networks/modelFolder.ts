import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { readTextFile } from "../documents/readTextFile.ts";
import { parseJson } from "../parseJson.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { quantise } from "../tensor/quantisation.ts";
import { type Model, ModelConfig } from "./Model.ts";
import { readSafetensors, writeSafetensors } from "./safetensors.ts";

const FORMAT_VERSION = 1;
const FILES = { config: "spangraph.json", tokenizer: "tokenizer.json", weights: "weights.safetensors" };
const SHIPPED = fileURLToPath(new URL("../../models", import.meta.url));

export const DEFAULT_MODEL = "default";
export const SHIPPED_CLASSIFIER = "classifier";

export function isModelFolder(folder: string): boolean {
  return existsSync(join(folder, FILES.config));
}

/** The folder of a model, given as a path or as the name of a shipped one. */
export function findModel(model: string): string {
  const folder = [model, join(SHIPPED, model)].find(isModelFolder);
  if (folder) return folder;
  throw new SpangraphError(
    "MODEL_NOT_FOUND",
    `There is no model at "${model}"; give a folder that holds ${FILES.config}, or "${DEFAULT_MODEL}".`,
  );
}

export async function readModelConfig(folder: string): Promise<ModelConfig> {
  const path = join(folder, FILES.config);
  const text = await readTextFile(path);
  const { formatVersion } = parseJson(z.object({ formatVersion: z.int() }), text, "MODEL_INVALID", path);
  if (formatVersion > FORMAT_VERSION) {
    throw new SpangraphError(
      "MODEL_TOO_NEW",
      `The model in ${folder} has format ${formatVersion} and this release reads up to ${FORMAT_VERSION}; upgrade Spangraph.`,
    );
  }
  return parseJson(ModelConfig, text, "MODEL_INVALID", path);
}

export async function loadModel(folder: string): Promise<Model> {
  return {
    config: await readModelConfig(folder),
    tokenizer: await readTextFile(join(folder, FILES.tokenizer)),
    weights: (await readSafetensors(join(folder, FILES.weights))).weights,
  };
}

/** Changes whenever anything that affects the model's output does. */
export async function hashModel(folder: string): Promise<string> {
  const hash = createHash("sha256");
  for (const file of Object.values(FILES)) {
    for await (const part of createReadStream(join(folder, file))) hash.update(part);
  }
  return hash.digest("hex").slice(0, 12);
}

/** Large matrices are stored as int8. The configuration comes last: it is what makes the folder a model. */
export async function saveModel(
  folder: string,
  { config, tokenizer, weights }: Model,
  card: string,
): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeSafetensors(join(folder, FILES.weights), { weights: await quantise(weights), metadata: {} });
  await writeFile(join(folder, FILES.tokenizer), tokenizer);
  await writeFile(join(folder, "README.md"), card);
  const stamped = { formatVersion: FORMAT_VERSION, ...config };
  await writeFile(join(folder, FILES.config), `${JSON.stringify(stamped, null, 2)}\n`);
}
