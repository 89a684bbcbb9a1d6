// "Span-based single-stage joint entity-relation extraction model" (PLOS ONE), as published: every pair of spans
// is scored. Equation numbers are the paper's.
import { z } from "zod";
import { add, binaryCrossEntropy, div, mul, sub, tanh } from "../tensor/arithmetic.ts";
import { dimValue, equal, greater, largest, maximum, pick, range } from "../tensor/discrete.ts";
import { gatherRows } from "../tensor/gathering.ts";
import type { Layers } from "../tensor/Layers.ts";
import { meanPool } from "../tensor/pooling.ts";
import { lstm } from "../tensor/recurrence.ts";
import { concat, expand, reshape, slice, total, unsqueeze } from "../tensor/shaping.ts";
import { dimProduct, fixedSize, input, scalar, type Tensor } from "../tensor/Tensor.ts";
import { MASKED } from "../tensor/transformer.ts";
import type { EncoderConfig } from "./encoder.ts";
import { bySpanPair, type JointLabels, typeLoss } from "./jointLabels.ts";
import type { JointOutputs } from "./jointNetwork.ts";
import type { Ontology } from "./Ontology.ts";
import { asObject, asSubject, type EncodedWindows, likelySpans, RARE } from "./spans.ts";
import { MAPPINGS } from "./spanTagger.ts";

export const ABLATIONS = ["no-span-classification", "no-multi-head-selection", "shared-token"] as const;

export const SmhsPaperConfig = z.strictObject({
  architecture: z.literal("smhs-paper"),
  /** The paper's window length. */
  maxWords: z.int().positive().default(6),
  /** The paper's d. The encoder's width, unless given. */
  width: z.int().positive().optional(),
  mapping: z.enum(MAPPINGS).default("start"),
  /** The weights of the relation loss and of the span loss. */
  alpha: z.number().positive().default(3),
  beta: z.number().nonnegative().default(1),
  /** A row of Table 7. */
  ablation: z.enum(ABLATIONS).optional(),
});
export type SmhsPaperConfig = z.infer<typeof SmhsPaperConfig>;

/** The paper's longest sequence. Memory grows with its square. */
export const PAPER_WINDOW_TOKENS = 128;

/** Each is [batch, m], in the span tagger's order. */
export type TaggedSpanInput = "spanFirstWord" | "spanLastWord" | "spanPresent";

export interface PaperScores {
  /** [batch, m]: each span's number, as in `spans.ts`; and 0 where it only pads the batch. */
  spans: Tensor;
  present: Tensor;
  /** [batch, m, type] */
  typeLogits: Tensor;
  /** [batch, subject m, object m, relation] */
  pairLogits: Tensor;
}

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

export function smhsPaper(
  layers: Layers,
  config: SmhsPaperConfig,
  encoder: EncoderConfig,
  ontology: Ontology,
  { tokens, words }: EncodedWindows,
): PaperScores {
  const { width: d = encoder.width, ablation } = config;
  const perSpan = (name: TaggedSpanInput) => input(name, "float32", [null, null]);
  const [firstWord, lastWord, present] = [
    perSpan("spanFirstWord"),
    perSpan("spanLastWord"),
    perSpan("spanPresent"),
  ];
  const [i, j] = [pick(words.firstToken, firstWord), pick(words.lastToken, lastWord)];

  const position = range(tokens.shape[1]!);
  const inside = mul(
    sub(1, greater(unsqueeze(i, -1), position)),
    sub(1, greater(position, unsqueeze(j, -1))),
  ); // [batch, m, n]
  const pooled =
    ablation === "shared-token" ? [gatherRows(tokens, i), gatherRows(tokens, j)] : [meanPool(tokens, inside)];
  const joined = concat([...pooled, expand(slice(tokens, 1, 0, 1), pooled[0]!.shape)], -1); // Eq. 5
  const x = layers.dropout(tanh(layers.linear("span.dense", joined, d))); // Eq. 6; [batch, m, d]

  const recurrent = layers.parameter("span.recurrent", [d, 4 * d], { deviation: (3 * d) ** -0.5 });
  const p = lstm(layers.linear("span.gates", x, 4 * d), recurrent); // Eq. 7
  const heads = layers.selfAttention("span.attention", p, commonDivisor(d, encoder.heads), present); // Eq. 8
  // Eq. 9. The residual and the normalisation are in the authors' code, though not in their text.
  const t = layers.addAndNormalise(
    "span.norm",
    layers.dropout(layers.linear("span.output", heads, d)),
    p,
    encoder.epsilon,
  );

  const relations = ontology.relations.length;
  const both = (outputs: number, bias?: number) =>
    add(
      asSubject(layers.linear("pair.subject", t, outputs, bias)),
      asObject(layers.linear("pair.object", t, outputs)),
    );
  // Eq. 10, with U, W and b shared by all relations. Without it, one linear layer reads the two joined vectors.
  const pairLogits =
    ablation === "no-multi-head-selection"
      ? both(relations, RARE)
      : layers.linear("pair.relations", tanh(both(d)), relations, RARE);
  const typeLogits = layers.linear("span.types", t, ontology.types.length, RARE); // Eq. 12

  const spans = add(mul(sub(lastWord, firstWord), dimValue(words.reach.shape[1]!)), firstWord);
  return { spans, present, typeLogits, pairLogits };
}

/** Eq. 14 to 16, with the negative terms that the paper does not print, over the number of spans. */
export function smhsPaperLoss(
  { spans, present, typeLogits, pairLogits }: PaperScores,
  labels: JointLabels,
  { alpha, beta, ablation }: SmhsPaperConfig,
): Tensor {
  const entity = pick(labels.spanEntity, spans);
  const gold = bySpanPair(labels.facts, entity);
  const weights = mul(
    unsqueeze(mul(asSubject(present), asObject(present)), -1),
    bySpanPair(labels.factWeights, entity),
  );
  const relationLoss = mul(binaryCrossEntropy(pairLogits, gold, weights), alpha);
  const spanLoss = mul(
    typeLoss(typeLogits, pick(labels.spanType, spans), gatherRows(labels.spanWeights, spans), present),
    ablation === "no-span-classification" ? 0 : beta,
  );
  return div(add(relationLoss, spanLoss), total(present));
}

/** The paper decodes triples without finding entities first, so a span in a likely triple is a mention too. */
export function likelyPaperSpans(
  { spans, present, typeLogits, pairLogits }: PaperScores,
  { ablation }: SmhsPaperConfig,
): JointOutputs {
  const [batch, m, relations] = [spans.shape[0]!, spans.shape[1]!, fixedSize(pairLogits, -1)];
  const absent = mul(sub(1, present), MASKED);
  const strongest = add(
    reshape(largest(pairLogits, -1), [batch, m, m]),
    add(asSubject(absent), asObject(absent)),
  );
  const inTriple = maximum(
    reshape(largest(strongest, 2), spans.shape),
    reshape(largest(strongest, 1), spans.shape),
  );
  const bestType = largest(typeLogits, -1);
  const typed = add(reshape(bestType, spans.shape), absent);
  const { values, indices } = likelySpans(
    ablation === "no-span-classification" ? inTriple : maximum(inTriple, typed),
  );

  const k = indices.shape[1]!;
  const otherTypes = mul(sub(1, gatherRows(equal(typeLogits, bestType), indices)), MASKED);
  const rows = reshape(add(asSubject(mul(indices, dimValue(m))), asObject(indices)), [
    batch,
    dimProduct(k, k),
  ]);
  const pairs = reshape(gatherRows(reshape(pairLogits, [batch, dimProduct(m, m), relations]), rows), [
    batch,
    k,
    k,
    relations,
  ]);
  const noCoreference = expand(scalar(MASKED), [batch, k, k, 1]);
  return {
    mentions: pick(spans, indices),
    mentionLogits: add(unsqueeze(values, -1), otherTypes),
    pairLogits: concat([pairs, noCoreference], -1),
  };
}
