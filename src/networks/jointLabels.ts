import { add, binaryCrossEntropy, mul, sub } from "../tensor/arithmetic.ts";
import { dimValue, oneHot } from "../tensor/discrete.ts";
import { gatherRows } from "../tensor/gathering.ts";
import { reshape, unsqueeze } from "../tensor/shaping.ts";
import { dimProduct, fixedSize, input, type Tensor } from "../tensor/Tensor.ts";
import type { Ontology } from "./Ontology.ts";
import { asObject, asSubject } from "./spans.ts";

export function jointLabels({ types, relations }: Ontology) {
  return {
    /** [batch, span]: the type's index plus 1, or 0 where the span is no mention. */
    spanType: input("spanType", "float32", [null, null]),
    /** [batch, span]: the entity's number from 1, or 0. */
    spanEntity: input("spanEntity", "float32", [null, null]),
    /** [batch, span, type]: how far each answer is known. */
    spanWeights: input("spanWeights", "float32", [null, null, types.length]),
    /** [batch, subject entity, object entity, relation]: how likely each fact is, and how far that is known. */
    facts: input("facts", "float32", [null, null, null, relations.length]),
    factWeights: input("factWeights", "float32", [null, null, null, relations.length]),
    /** [batch, 1, 1]: how far it is known that two entities differ. */
    coreferenceWeight: input("coreferenceWeight", "float32", [null, 1, 1]),
  };
}

export type JointLabels = ReturnType<typeof jointLabels>;

/** `facts` or `factWeights` for each pair of spans, from their entities [batch, k]. → [batch, k, k, relation] */
export function bySpanPair(facts: Tensor, entity: Tensor): Tensor {
  const [batch, k, entities] = [entity.shape[0]!, entity.shape[1]!, facts.shape[1]!];
  const relations = fixedSize(facts, -1);
  const factRows = reshape(facts, [batch, dimProduct(entities, entities), relations]);
  const row = add(asSubject(mul(entity, dimValue(entities))), asObject(entity));
  return reshape(gatherRows(factRows, reshape(row, [batch, dimProduct(k, k)])), [batch, k, k, relations]);
}

/** Summed over the spans that are `valid`. logits and weights [batch, span, type] */
export function typeLoss(logits: Tensor, spanType: Tensor, weights: Tensor, valid: Tensor): Tensor {
  return binaryCrossEntropy(
    logits,
    oneHot(sub(spanType, 1), fixedSize(logits, -1)),
    mul(weights, unsqueeze(valid, -1)),
  );
}
