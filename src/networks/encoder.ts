import { z } from "zod";
import { add } from "../tensor/arithmetic.ts";
import { lookUp } from "../tensor/gathering.ts";
import type { Layers } from "../tensor/Layers.ts";
import { slice } from "../tensor/shaping.ts";
import { input, type Tensor } from "../tensor/Tensor.ts";

const size = z.int().positive();

export const EncoderConfig = z.object({
  /** The Hugging Face id or folder name that it came from. */
  source: z.string(),
  layers: size,
  width: size,
  heads: size,
  feedForwardWidth: size,
  maxTokens: size,
  epsilon: z.number(),
});
export type EncoderConfig = z.infer<typeof EncoderConfig>;

/** Wider than MiniLM. Such an encoder needs a lower learning rate, and more care in 8 bits. */
export const isWide = ({ width }: EncoderConfig) => width > 384;

/** Lower, capitalised and upper: what an uncased encoder's tokens no longer show. */
const LETTER_CASES = 3;

/** Each is [batch, token]. `present` is 0 at padding. */
export type TokenInputs = Record<"tokenId" | "letterCase" | "present", Tensor>;

export function tokenInputs(): TokenInputs {
  const perToken = (name: string) => input(name, "float32", [null, null]);
  return { tokenId: perToken("tokenId"), letterCase: perToken("letterCase"), present: perToken("present") };
}

/** BERT (Devlin et al., 2019), with one more input embedding for letter case. → [batch, token, width] */
export function encode(
  layers: Layers,
  config: EncoderConfig,
  { tokenId, letterCase, present }: TokenInputs,
): Tensor {
  const { width, epsilon } = config;
  const positions = slice(
    layers.parameter("encoder.positions", [config.maxTokens, width]),
    0,
    0,
    tokenId.shape[1]!,
  );
  const cases = lookUp(layers.parameter("letterCases", [LETTER_CASES, width]), letterCase);
  const context = add(cases, add(positions, layers.parameter("encoder.segment", [width])));
  const tokens = layers.frozenEmbedding("encoder.tokens", tokenId);
  let x = layers.dropout(layers.addAndNormalise("encoder.inputNorm", tokens, context, epsilon));

  for (let layer = 0; layer < config.layers; layer++) {
    const name = `encoder.${layer}`;
    const attended = layers.selfAttention(`${name}.attention`, x, config.heads, present);
    const mixed = layers.linear(`${name}.attentionOutput`, attended, width);
    x = layers.addAndNormalise(`${name}.attentionNorm`, layers.dropout(mixed), x, epsilon);
    const expanded = layers.gelu(layers.linear(`${name}.expand`, x, config.feedForwardWidth));
    const contracted = layers.linear(`${name}.contract`, expanded, width);
    x = layers.addAndNormalise(`${name}.outputNorm`, layers.dropout(contracted), x, epsilon);
  }
  return x;
}
