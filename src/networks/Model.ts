import { z } from "zod";
import type { Weights } from "../tensor/Weights.ts";
import { EncoderConfig } from "./encoder.ts";
import { Ontology } from "./Ontology.ts";
import { PcnnConfig } from "./pcnn.ts";
import { SmhsConfig } from "./smhs.ts";
import { SmhsPaperConfig } from "./smhsPaper.ts";

export const NetworkConfig = z.discriminatedUnion("architecture", [SmhsConfig, SmhsPaperConfig, PcnnConfig]);
export type NetworkConfig = z.infer<typeof NetworkConfig>;
export const ARCHITECTURES = NetworkConfig.options.map(({ shape }) => shape.architecture.value);

/** The networks that find mentions as well as facts. */
export type JointNetwork = SmhsConfig | SmhsPaperConfig;

export const ModelConfig = z.object({
  name: z.string(),
  encoder: EncoderConfig,
  network: NetworkConfig,
  ontology: Ontology,
  /** The confidence from which a fact is shown by default. */
  threshold: z.number().min(0).max(1),
  /** Whether one mention may overlap another, as it did in the training data. */
  nestedMentions: z.boolean(),
  /** The weight of each feature of a fact in the logit of its confidence; see `featuresOf`. */
  calibration: z.record(z.string(), z.number()).optional(),
  /** It was trained on windows that open with the name of their document's subject. */
  readsLead: z.boolean().optional(),
  /** The ISO 639-3 code of the one language that it reads. */
  language: z.string().optional(),
});
export type ModelConfig<Network = NetworkConfig> = Omit<z.infer<typeof ModelConfig>, "network"> & {
  network: Network;
};

export interface Model<Network = NetworkConfig> {
  config: ModelConfig<Network>;
  /** The text of a Hugging Face `tokenizer.json`. */
  tokenizer: string;
  weights: Weights;
}

/** Tells the two kinds of model apart. */
export function narrowModel(
  model: Model,
): { joint: Model<JointNetwork>; pcnn?: undefined } | { joint?: undefined; pcnn: Model<PcnnConfig> } {
  return model.config.network.architecture === "pcnn"
    ? { pcnn: model as Model<PcnnConfig> }
    : { joint: model as Model<JointNetwork> };
}
