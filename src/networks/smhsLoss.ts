import { add, binaryCrossEntropy, div, exp, log, matmul, mul, sub } from "../tensor/arithmetic.ts";
import { equal, greater, maximum, oneHot, pick, range } from "../tensor/discrete.ts";
import { reshape, slice, sum, unsqueeze } from "../tensor/shaping.ts";
import { dimProduct, fixedSize, type Tensor } from "../tensor/Tensor.ts";
import { bySpanPair, type JointLabels, typeLoss } from "./jointLabels.ts";
import type { SmhsScores } from "./smhs.ts";
import { asObject, asSubject } from "./spans.ts";

const COREFERENCE_WEIGHT = 0.3;

/** Facts are labelled between entities, so the logits of their mention pairs are pooled by log-sum-exp. */
function pairLoss({ candidates, present, pairLogits }: SmhsScores, labels: JointLabels): Tensor {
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

  const gold = bySpanPair(labels.facts, entity);
  // Each pair of entities appears once for each pair of their mentions, and must count once in all.
  const size = reshape(sum(together, [2]), [batch, k]);
  const share = div(mul(bothPresent, sub(1, together)), mul(asSubject(size), asObject(size)));
  const factLoss = binaryCrossEntropy(
    pooled,
    gold,
    mul(unsqueeze(share, -1), bySpanPair(labels.factWeights, entity)),
  );

  const coreferenceLogits = reshape(slice(pairLogits, -1, relations, 1), together.shape);
  const coreferenceWeights = mul(
    mul(mul(bothPresent, sub(1, itself)), maximum(corefer, labels.coreferenceWeight)),
    COREFERENCE_WEIGHT,
  );
  return add(factLoss, binaryCrossEntropy(coreferenceLogits, corefer, coreferenceWeights));
}

/** Summed binary cross-entropy over span types, facts and coreference. */
export function smhsLoss(scores: SmhsScores, labels: JointLabels): Tensor {
  return add(
    typeLoss(scores.typeLogits, labels.spanType, labels.spanWeights, scores.valid),
    pairLoss(scores, labels),
  );
}
