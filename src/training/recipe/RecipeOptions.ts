import type { LabelledDocument } from "../LabelledDocument.ts";
import type { TrainOptions } from "../train.ts";

export type RecipeOptions = Pick<
  TrainOptions,
  "out" | "device" | "signal" | "onLabels" | "onProgress" | "onEpoch"
>;

/** With the tuning documents. */
export type StageOptions = RecipeOptions & { dev: LabelledDocument[] };

/** Of a model that has learnt from the mixed data. */
export const TRAITS = { readsLead: true, language: "eng" };
