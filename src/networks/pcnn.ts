// "Relation classification via BERT with piecewise convolution and focal loss" (PLOS ONE). It classifies one
// marked pair of spans. Equation numbers are the paper's.
import { z } from "zod";
import { add, div, exp, log, logSoftmax, mul, neg, sub, tanh } from "../tensor/arithmetic.ts";
import { dimValue, oneHot } from "../tensor/discrete.ts";
import type { Layers } from "../tensor/Layers.ts";
import { maxPool, meanPool } from "../tensor/pooling.ts";
import {
  concat,
  reshape,
  shiftedCopies,
  slice,
  sum,
  total,
  transpose,
  unsqueeze,
} from "../tensor/shaping.ts";
import { input, type Tensor } from "../tensor/Tensor.ts";
import { encode, tokenInputs } from "./encoder.ts";
import type { ModelConfig } from "./Model.ts";
import type { Ontology } from "./Ontology.ts";

/** Each adds to the one before. With the two losses, they make the paper's six experiments. */
export const FEATURES = ["cls", "entities", "convolution"] as const;
export const LOSSES = ["focal", "cross-entropy"] as const;

export const PcnnConfig = z.strictObject({
  architecture: z.literal("pcnn"),
  features: z.enum(FEATURES).default("convolution"),
  /** The convolution's window, in tokens. */
  kernel: z.int().min(1).max(16).default(3),
  loss: z.enum(LOSSES).default("focal"),
  gamma: z.number().nonnegative().default(2),
  /** λ, the weight of ‖θ‖² in the focal loss. */
  l2: z.number().nonnegative().default(1e-5),
  /** Learn and score only pairs that have a fact, for data in which every pair of interest has one. */
  labelledPairsOnly: z.boolean().default(false),
  /** Which end is the subject is part of the question, and not of the answer. */
  orderedPairs: z.boolean().default(false),
});
export type PcnnConfig = z.infer<typeof PcnnConfig>;

/** Each is a mask [batch, token]. The first entity comes first in the text, or is the subject of an ordered pair. */
export const PIECES = ["left", "first", "middle", "second", "right"] as const;
export type Piece = (typeof PIECES)[number];

/** Class 0 is no relation. Then each relation has two: from the first entity to the second, and the reverse. */
export const classCount = ({ relations }: Ontology) => 1 + 2 * relations.length;
export const classOf = (relation: number, isReversed: boolean) => 1 + 2 * relation + Number(isReversed);

/** → log-probabilities [batch, class] */
export function pcnn(layers: Layers, { encoder, network, ontology }: ModelConfig<PcnnConfig>): Tensor {
  const { width } = encoder;
  const h = encode(layers, encoder, tokenInputs()); // [batch, token, width]
  const [batch, length] = [h.shape[0]!, h.shape[1]!];
  const maskOf = (piece: Piece) => input(piece, "float32", [null, null]);
  const dense = (name: string, x: Tensor) => tanh(layers.linear(`pcnn.${name}`, layers.dropout(x), width));

  function convolved(piece: Piece): Tensor {
    const mask = maskOf(piece);
    // Eq. 4. Tokens outside the piece are zeros, so a piece shorter than the window is padded.
    const windows = transpose(shiftedCopies(mul(h, unsqueeze(mask, -1)), network.kernel), [0, 2, 1, 3]);
    const features = layers.linear(
      `pcnn.${piece}`,
      reshape(windows, [batch, length, network.kernel * width]),
      width,
    );
    return tanh(maxPool(features, mask)); // Eq. 5 to 10; tanh rises, so it may follow the maximum
  }

  const entities = (["first", "second"] as const).map(
    (piece) => () => dense(piece, meanPool(h, unsqueeze(maskOf(piece), 1))),
  );
  const contexts = (["left", "middle", "right"] as const).map((piece) => () => convolved(piece));
  const extras = { cls: [], entities, convolution: [...entities, ...contexts] }[network.features];
  const vectors = concat([dense("cls", slice(h, 1, 0, 1)), ...extras.map((build) => build())], -1); // [batch, 1, up to 6 · width]
  const logits = layers.linear("pcnn.classes", layers.dropout(vectors), classCount(ontology)); // Eq. 11
  return logSoftmax(reshape(logits, [batch, classCount(ontology)])); // Eq. 13
}

/** The mean of −αₜ (1 − pₜ)^γ log pₜ (Eq. 15), or of −log pₜ (Eq. 14). The optimiser adds Eq. 16's λ‖θ‖². */
export function pcnnLoss(layers: Layers, config: ModelConfig<PcnnConfig>): Tensor {
  const { loss, gamma } = config.network;
  const [label, alpha] = [input("label", "float32", [null, 1]), input("alpha", "float32", [null, 1])];
  const batch = label.shape[0]!;
  const logP = sum(
    mul(pcnn(layers, config), oneHot(reshape(label, [batch]), classCount(config.ontology))),
    [1],
  );
  const focus = exp(mul(log(add(sub(1, exp(logP)), 1e-6)), gamma));
  return div(neg(total(loss === "focal" ? mul(mul(alpha, focus), logP) : logP)), dimValue(batch));
}
