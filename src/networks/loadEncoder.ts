import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import { readTextFile } from "../documents/readTextFile.ts";
import { download } from "../download.ts";
import { parseJson } from "../parseJson.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { FloatWeight, Weights } from "../tensor/Weights.ts";
import type { EncoderConfig } from "./encoder.ts";
import { readSafetensors } from "./safetensors.ts";

export interface PretrainedEncoder {
  config: EncoderConfig;
  /** The text of `tokenizer.json`. */
  tokenizer: string;
  weights: Weights;
}

const MODEL_TYPES = ["bert", "roberta"];

const HubConfig = z.object({
  model_type: z.string(),
  num_hidden_layers: z.int(),
  hidden_size: z.int(),
  num_attention_heads: z.int(),
  intermediate_size: z.int(),
  max_position_embeddings: z.int(),
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.int().default(1),
  hidden_act: z.literal("gelu"),
  position_embedding_type: z.literal("absolute").optional(),
});

const LAYER_PARTS = {
  attention: ["attention.self.query", "attention.self.key", "attention.self.value"],
  attentionOutput: ["attention.output.dense"],
  attentionNorm: ["attention.output.LayerNorm"],
  expand: ["intermediate.dense"],
  contract: ["output.dense"],
  outputNorm: ["output.LayerNorm"],
};

function locate(source: string, file: string): Promise<string> | string {
  if (existsSync(source)) return join(source, file);
  if (!/^\w[\w.-]*(\/\w[\w.-]*)?$/.test(source)) {
    throw new SpangraphError(
      "ENCODER_NOT_FOUND",
      `The encoder "${source}" is neither a folder nor a Hugging Face id.`,
    );
  }
  const { HF_ENDPOINT = "https://huggingface.co", HF_TOKEN } = process.env;
  return download({
    url: `${HF_ENDPOINT}/${source}/resolve/main/${file}`,
    path: join("encoders", source, file),
    headers: HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : {},
  });
}

function rowsFrom({ shape: [rows, width], data }: FloatWeight, first: number): FloatWeight {
  return { shape: [rows! - first, width!], data: data.subarray(first * width!) };
}

function stack(parts: FloatWeight[]): FloatWeight {
  const { shape, data } = parts[0]!;
  const stacked = new Float32Array(data.length * parts.length);
  for (const [index, part] of parts.entries()) stacked.set(part.data, index * data.length);
  return { shape: shape.with(0, shape[0]! * parts.length), data: stacked };
}

function renameWeights(source: string, published: Weights, layers: number, firstPosition: number): Weights {
  // Checkpoints differ in their prefix, and older ones call a layer norm's weights gamma and beta.
  const plain = (name: string) =>
    name
      .replace(/^(bert|roberta)\./, "")
      .replace(/gamma$/, "weight")
      .replace(/beta$/, "bias");
  const byName = new Map([...published].map(([name, weight]) => [plain(name), weight]));
  function take(name: string): FloatWeight {
    const weight = byName.get(name);
    if (!weight || "scales" in weight) {
      throw new SpangraphError(
        "ENCODER_UNSUPPORTED",
        `The encoder ${source} has no floating-point weight ${name}.`,
      );
    }
    return weight;
  }

  const segments = take("embeddings.token_type_embeddings.weight");
  const weights = new Map([
    ["encoder.tokens", take("embeddings.word_embeddings.weight")],
    ["encoder.positions", rowsFrom(take("embeddings.position_embeddings.weight"), firstPosition)],
    [
      "encoder.segment",
      { shape: segments.shape.slice(1), data: segments.data.subarray(0, segments.shape[1]) },
    ],
  ]);
  for (const kind of ["weight", "bias"]) {
    weights.set(`encoder.inputNorm.${kind}`, take(`embeddings.LayerNorm.${kind}`));
    for (let layer = 0; layer < layers; layer++) {
      for (const [ours, theirs] of Object.entries(LAYER_PARTS)) {
        const parts = theirs.map((part) => take(`encoder.layer.${layer}.${part}.${kind}`));
        weights.set(`encoder.${layer}.${ours}.${kind}`, stack(parts));
      }
    }
  }
  return weights;
}

/** Reads a pretrained encoder from a folder, or from the Hugging Face hub by its id. */
export async function loadEncoder(source: string): Promise<PretrainedEncoder> {
  const configPath = await locate(source, "config.json");
  const configText = await readTextFile(configPath);
  const { model_type } = parseJson(
    z.object({ model_type: z.string() }),
    configText,
    "ENCODER_UNSUPPORTED",
    configPath,
  );
  if (!MODEL_TYPES.includes(model_type)) {
    throw new SpangraphError(
      "ENCODER_UNSUPPORTED",
      `The encoder ${source} is a "${model_type}" model; use one of ${MODEL_TYPES.join(", ")}.`,
    );
  }
  const hub = parseJson(HubConfig, configText, "ENCODER_UNSUPPORTED", configPath);
  // RoBERTa numbers positions from the one after its padding id.
  const firstPosition = model_type === "bert" ? 0 : hub.pad_token_id + 1;
  const tokenizer = await readTextFile(await locate(source, "tokenizer.json"));
  const { weights } = await readSafetensors(await locate(source, "model.safetensors"));
  return {
    config: {
      source: existsSync(source) ? basename(resolve(source)) : source,
      layers: hub.num_hidden_layers,
      width: hub.hidden_size,
      heads: hub.num_attention_heads,
      feedForwardWidth: hub.intermediate_size,
      maxTokens: hub.max_position_embeddings - firstPosition,
      epsilon: hub.layer_norm_eps,
    },
    tokenizer: JSON.stringify(
      parseJson(z.looseObject({}), tokenizer, "ENCODER_UNSUPPORTED", `${source}/tokenizer.json`),
    ),
    weights: renameWeights(source, weights, hub.num_hidden_layers, firstPosition),
  };
}
