import { add, addAll, binaryCrossEntropy, div, exp, log, matmul, mul, sub } from "../tensor/arithmetic.ts";
import { dimValue, equal, greater, maximum, oneHot, pick, range } from "../tensor/discrete.ts";
import { gatherRows } from "../tensor/gathering.ts";
import type { Layers } from "../tensor/Layers.ts";
import { reshape, slice, sum, unsqueeze } from "../tensor/shaping.ts";
import { dimProduct, fixedSize, input, type Tensor } from "../tensor/Tensor.ts";
import { encode, tokenInputs } from "./encoder.ts";
import type { ModelConfig } from "./Model.ts";
import { type EncodedWindows, type JointScores, smhs } from "./smhs.ts";
import { asObject, asSubject, validSpans, wordInputs } from "./spans.ts";

const COREFERENCE_WEIGHT = 0.3;

function encodeWindows(layers: Layers, config: ModelConfig): EncodedWindows {
  const inputs = tokenInputs();
  const words = wordInputs();
  const tokens = encode(layers, config.encoder, inputs);
  return { tokens, present: inputs.present, words, valid: validSpans(words, config.network.maxWords) };
}

/** What decoding needs; see `JointScores` for the shapes. `mentionLogits` is [batch, m, type]. */
export function jointOutputs(layers: Layers, config: ModelConfig) {
  const { typeLogits, mentions, pairLogits } = smhs(
    layers,
    config.network,
    config.ontology,
    encodeWindows(layers, config),
  );
  return { mentions, mentionLogits: gatherRows(typeLogits, mentions), pairLogits };
}

function labelInputs({ ontology }: ModelConfig) {
  return {
    /** [batch, span]: the type's index plus 1, or 0 where the span is no mention. */
    spanType: input("spanType", "float32", [null, null]),
    /** [batch, span]: the entity's number from 1, or 0. */
    spanEntity: input("spanEntity", "float32", [null, null]),
    /** [batch, subject entity, object entity, relation] */
    facts: input("facts", "float32", [null, null, null, ontology.relations.length]),
    /** [batch, 1, 1, relation]: how far an unlabelled pair counts as false. */
    negativeWeight: input("negativeWeight", "float32", [null, 1, 1, ontology.relations.length]),
  };
}

/** Facts are labelled between entities, so the logits of their mention pairs are pooled by log-sum-exp. */
function pairLoss(
  { candidates, present, pairLogits }: JointScores,
  labels: ReturnType<typeof labelInputs>,
): Tensor {
  const [batch, k] = [candidates.shape[0]!, candidates.shape[1]!];
  const relations = fixedSize(labels.facts, -1);
  const entity = mul(pick(labels.spanEntity, candidates), present); // [batch, k]
  const itself = oneHot(range(k), k);
  const corefer = mul(equal(asSubject(entity), asObject(entity)), asSubject(greater(entity, 0)));
  const together = maximum(corefer, itself); // [batch, k, k]; a span that is no mention stands alone
  const bothPresent = mul(asSubject(present), asObject(present));

  const odds = exp(slice(pairLogits, -1, 0, relations)); // [batch, k, k, relation]
  const bySubject = reshape(
    matmul(together, reshape(odds, [batch, k, dimProduct(k, relations)])),
    odds.shape,
  );
  const pooled = log(add(matmul(unsqueeze(together, 1), bySubject), 1e-20));

  const entities = labels.facts.shape[1]!;
  const factRows = reshape(labels.facts, [batch, dimProduct(entities, entities), relations]);
  const row = add(asSubject(mul(entity, dimValue(entities))), asObject(entity));
  const gold = reshape(gatherRows(factRows, reshape(row, [batch, dimProduct(k, k)])), odds.shape);
  // Each pair of entities appears once for each pair of their mentions, and must count once in all.
  const size = reshape(sum(together, [2]), [batch, k]);
  const share = div(mul(bothPresent, sub(1, together)), mul(asSubject(size), asObject(size)));
  const factLoss = binaryCrossEntropy(
    pooled,
    gold,
    mul(unsqueeze(share, -1), maximum(gold, labels.negativeWeight)),
  );

  const coreferenceLogits = reshape(slice(pairLogits, -1, relations, 1), together.shape);
  const coreferenceWeights = mul(mul(bothPresent, sub(1, itself)), COREFERENCE_WEIGHT);
  return add(factLoss, binaryCrossEntropy(coreferenceLogits, corefer, coreferenceWeights));
}

/** Summed binary cross-entropy over span types, facts and coreference. */
export function jointLoss(layers: Layers, config: ModelConfig): Tensor {
  const windows = encodeWindows(layers, config);
  const labels = labelInputs(config);
  const scores = smhs(layers, config.network, config.ontology, windows, greater(labels.spanEntity, 0));
  const types = oneHot(sub(labels.spanType, 1), config.ontology.types.length);
  return addAll(
    binaryCrossEntropy(scores.typeLogits, types, unsqueeze(windows.valid, -1)),
    pairLoss(scores, labels),
  );
}
