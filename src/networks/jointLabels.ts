import { add, binaryCrossEntropy, mul, sub } from "../tensor/arithmetic.ts";
import { dimValue, oneHot } from "../tensor/discrete.ts";
import { gatherRows } from "../tensor/gathering.ts";
import { reshape, unsqueeze } from "../tensor/shaping.ts";
import { dimProduct, fixedSize, input, type Tensor } from "../tensor/Tensor.ts";
import type { Ontology } from "./Ontology.ts";
import { asObject, asSubject } from "./spans.ts";

export function jointLabels({ relations }: Ontology) {
  return {
    /** [batch, span]: the type's index plus 1, or 0 where the span is no mention. */
    spanType: input("spanType", "float32", [null, null]),
    /** [batch, span]: the entity's number from 1, or 0. */
    spanEntity: input("spanEntity", "float32", [null, null]),
    /** [batch, subject entity, object entity, relation] */
    facts: input("facts", "float32", [null, null, null, relations.length]),
    /** [batch, 1, 1, relation]: how far an unlabelled pair counts as false. */
    negativeWeight: input("negativeWeight", "float32", [null, 1, 1, relations.length]),
  };
}

export type JointLabels = ReturnType<typeof jointLabels>;

/** The labels of each pair of spans, from their entities [batch, k]. → [batch, k, k, relation] */
export function goldFacts({ facts }: JointLabels, entity: Tensor): Tensor {
  const [batch, k, entities] = [entity.shape[0]!, entity.shape[1]!, facts.shape[1]!];
  const relations = fixedSize(facts, -1);
  const factRows = reshape(facts, [batch, dimProduct(entities, entities), relations]);
  const row = add(asSubject(mul(entity, dimValue(entities))), asObject(entity));
  return reshape(gatherRows(factRows, reshape(row, [batch, dimProduct(k, k)])), [batch, k, k, relations]);
}

/** Summed over the spans that are `valid`. logits [batch, span, type] */
export function typeLoss(logits: Tensor, spanType: Tensor, valid: Tensor): Tensor {
  return binaryCrossEntropy(logits, oneHot(sub(spanType, 1), fixedSize(logits, -1)), unsqueeze(valid, -1));
}
