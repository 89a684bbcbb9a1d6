import { z } from "zod";
import type { Weights } from "../tensor/Weights.ts";
import { EncoderConfig } from "./encoder.ts";
import { Ontology } from "./Ontology.ts";
import { SmhsConfig } from "./smhs.ts";

export const ModelConfig = z.object({
  name: z.string(),
  encoder: EncoderConfig,
  network: SmhsConfig,
  ontology: Ontology,
  /** The confidence from which a fact is shown by default. */
  threshold: z.number().min(0).max(1),
  /** Whether one mention may overlap another, as it did in the training data. */
  nestedMentions: z.boolean(),
});
export type ModelConfig = z.infer<typeof ModelConfig>;

export interface Model {
  config: ModelConfig;
  /** The text of a Hugging Face `tokenizer.json`. */
  tokenizer: string;
  weights: Weights;
}
