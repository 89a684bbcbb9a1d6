import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeSafetensors } from "../../src/networks/safetensors.ts";
import { seededRandom } from "../../src/tensor/random.ts";
import { randomValues } from "./gradientCheck.ts";
import { scratchFolder } from "./scratch.ts";

/** Writes a one-layer BERT with random weights as Hugging Face lays it out. It knows the words of `text`. */
export async function tinyEncoder(text, { width = 32, positions = 128 } = {}) {
  const folder = scratchFolder();
  const special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"];
  const vocabulary = [...special, ...new Set(text.toLowerCase().match(/[a-z0-9]+|\S/gu))];
  const tokenizer = {
    added_tokens: special.map((content, id) => ({ id, content, special: true })),
    normalizer: { type: "BertNormalizer", clean_text: true, handle_chinese_chars: true, lowercase: true },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", 2], sep: ["[SEP]", 3] },
    decoder: null,
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      vocab: Object.fromEntries(vocabulary.map((word, id) => [word, id])),
    },
  };
  const config = {
    model_type: "bert",
    hidden_act: "gelu",
    num_hidden_layers: 1,
    hidden_size: width,
    num_attention_heads: 2,
    intermediate_size: 2 * width,
    max_position_embeddings: positions,
  };

  const random = seededRandom(5);
  const weights = new Map();
  const put = (name, shape, low, high) =>
    weights.set(`bert.${name}`, { shape, data: randomValues(shape, random, low, high).data });
  const layer = (name, shape, low, high) => {
    put(`${name}.weight`, shape, low, high);
    put(`${name}.bias`, shape.slice(0, 1), -0.1, 0.1);
  };
  put("embeddings.word_embeddings.weight", [vocabulary.length, width], -1, 1);
  put("embeddings.position_embeddings.weight", [positions, width], -0.2, 0.2);
  put("embeddings.token_type_embeddings.weight", [2, width], -0.1, 0.1);
  for (const name of ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"])
    layer(`${name}.LayerNorm`, [width], 0.9, 1.1);
  for (const name of ["self.query", "self.key", "self.value", "output.dense"])
    layer(`encoder.layer.0.attention.${name}`, [width, width], -0.2, 0.2);
  layer("encoder.layer.0.intermediate.dense", [2 * width, width], -0.2, 0.2);
  layer("encoder.layer.0.output.dense", [width, 2 * width], -0.2, 0.2);

  writeFileSync(join(folder, "config.json"), JSON.stringify(config));
  writeFileSync(join(folder, "tokenizer.json"), JSON.stringify(tokenizer));
  await writeSafetensors(join(folder, "model.safetensors"), { weights, metadata: {} });
  return folder;
}
