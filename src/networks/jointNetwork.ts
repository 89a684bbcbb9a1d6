import { greater } from "../tensor/discrete.ts";
import { gatherRows } from "../tensor/gathering.ts";
import type { Layers } from "../tensor/Layers.ts";
import type { Tensor } from "../tensor/Tensor.ts";
import { type EncoderConfig, encode, tokenInputs } from "./encoder.ts";
import { jointLabels } from "./jointLabels.ts";
import type { JointNetwork, ModelConfig } from "./Model.ts";
import { smhs } from "./smhs.ts";
import { smhsLoss } from "./smhsLoss.ts";
import { likelyPaperSpans, smhsPaper, smhsPaperLoss } from "./smhsPaper.ts";
import { type EncodedWindows, wordInputs } from "./spans.ts";

/** What decoding needs. */
export type JointOutputs = {
  /** [batch, m]: the numbers of the spans that may be mentions, best first. */
  mentions: Tensor;
  /** [batch, m, type] */
  mentionLogits: Tensor;
  /** [batch, subject k, object k, relation + 1], for the first k of them. The last column is coreference. */
  pairLogits: Tensor;
};

function encodeWindows(layers: Layers, config: EncoderConfig): EncodedWindows {
  const inputs = tokenInputs();
  return { tokens: encode(layers, config, inputs), present: inputs.present, words: wordInputs() };
}

export function jointOutputs(
  layers: Layers,
  { encoder, network, ontology }: ModelConfig<JointNetwork>,
): JointOutputs {
  const windows = encodeWindows(layers, encoder);
  if (network.architecture === "smhs-paper")
    return likelyPaperSpans(smhsPaper(layers, network, encoder, ontology, windows), network);
  const { typeLogits, mentions, pairLogits } = smhs(layers, network, ontology, windows);
  return { mentions, mentionLogits: gatherRows(typeLogits, mentions), pairLogits };
}

export function jointLoss(layers: Layers, { encoder, network, ontology }: ModelConfig<JointNetwork>): Tensor {
  const windows = encodeWindows(layers, encoder);
  const labels = jointLabels(ontology);
  return network.architecture === "smhs-paper"
    ? smhsPaperLoss(smhsPaper(layers, network, encoder, ontology, windows), labels, network)
    : smhsLoss(smhs(layers, network, ontology, windows, greater(labels.spanEntity, 0)), labels);
}
