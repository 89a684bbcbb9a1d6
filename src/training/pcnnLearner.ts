import { isReversed, markPair, type PairRows } from "../extraction/markPair.ts";
import { openPairClassifier } from "../extraction/openPairClassifier.ts";
import { createTokenizer } from "../networks/createTokenizer.ts";
import type { Model } from "../networks/Model.ts";
import { classOf, type PcnnConfig, pcnnLoss } from "../networks/pcnn.ts";
import { stackRows } from "../tensor/stackRows.ts";
import { classifyDocument } from "./evaluate.ts";
import type { Objective } from "./fit.ts";
import type { LabelledDocument } from "./LabelledDocument.ts";
import type { Learner } from "./Learner.ts";
import { labelledPairs } from "./labelledPairs.ts";
import { type Classified, scoreClassifications } from "./scoreClassifications.ts";

export function pcnnLearner(model: Model<PcnnConfig>, documents: readonly LabelledDocument[]): Learner {
  const { config } = model;
  const { network, ontology } = config;
  const tokenizer = createTokenizer(model.tokenizer);
  const pairs = documents.flatMap((document) => labelledPairs(document, network));
  const examples = pairs.flatMap(({ relation, input }) => {
    if (!input) return [];
    const index = ontology.relations.findIndex(({ name }) => name === relation);
    const label = relation === null ? 0 : classOf(index, isReversed(input.pair, network));
    return [{ rows: markPair(input, tokenizer, config), label }];
  });
  // The focal loss's α: the commoner a class, the less each of its examples weighs.
  const byLabel = Map.groupBy(examples, ({ label }) => label);
  const alphaOf = (label: number) =>
    byLabel.size === 1 ? 1 : 1 - byLabel.get(label)!.length / examples.length;

  const objective: Objective<{ rows: PairRows; label: number }> = {
    examples,
    tokensOf: ({ rows }) => rows.tokenId.length,
    feeds: (batch) =>
      stackRows(batch.map(({ rows, label }) => ({ ...rows, label: [label], alpha: [alphaOf(label)] }))),
    loss: (layers) => pcnnLoss(layers, config),
    isMean: true,
    l2Penalty: network.loss === "focal" ? network.l2 : 0,
  };
  const entities = documents.flatMap((document) => document.entities);
  return {
    objective,
    counts: {
      mentions: entities.reduce((total, { mentions }) => total + (mentions.length || 1), 0),
      facts: pairs.filter(({ relation }) => relation !== null).length,
      unreachableMentions: entities.filter(({ mentions }) => mentions.length === 0).length,
      unreachableFacts: pairs.length - examples.length,
    },
    async score(weights, dev, device) {
      const { classify, close } = await openPairClassifier({ ...model, weights }, { device });
      const answers: Classified[] = [];
      try {
        for (const document of dev) answers.push(...(await classifyDocument(classify, document, network)));
      } finally {
        await close();
      }
      return [scoreClassifications(answers)];
    },
  };
}
