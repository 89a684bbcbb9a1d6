import { readTexts } from "../extraction/openReader.ts";
import { createTokenizer } from "../networks/createTokenizer.ts";
import { jointLoss } from "../networks/jointNetwork.ts";
import type { JointNetwork, Model } from "../networks/Model.ts";
import type { Objective } from "./fit.ts";
import { type JointExample, jointExamples } from "./jointExamples.ts";
import { jointFeeds } from "./jointFeeds.ts";
import type { LabelledDocument } from "./LabelledDocument.ts";
import type { Learner } from "./Learner.ts";
import { scoreExtractions } from "./scoreExtractions.ts";

/** Of thresholds that score the same, the last is taken. */
const THRESHOLDS = [0.9, 0.1, 0.8, 0.2, 0.7, 0.3, 0.6, 0.4, 0.5];

export function jointLearner(model: Model<JointNetwork>, documents: readonly LabelledDocument[]): Learner {
  const { config } = model;
  const { examples, counts } = jointExamples(documents, createTokenizer(model.tokenizer), config);
  const objective: Objective<JointExample> = {
    examples,
    tokensOf: ({ rows }) => rows.tokenId.length,
    feeds: (batch) => jointFeeds(batch, config),
    loss: (layers) => jointLoss(layers, config),
    isMean: config.network.architecture === "smhs-paper",
  };
  return {
    objective,
    counts,
    async score(weights, dev, device, threshold) {
      const extractions = await readTexts(
        { ...model, weights },
        dev.map(({ text }) => text),
        { device },
      );
      return (threshold === undefined ? THRESHOLDS : [threshold]).map((each) =>
        scoreExtractions(dev, extractions, config.ontology, each),
      );
    },
  };
}
