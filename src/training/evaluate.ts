import pMap from "p-map";
import type { Extractor } from "../extraction/Extractor.ts";
import type { LabelledDocument } from "./LabelledDocument.ts";
import { type Scores, scoreExtractions } from "./scoreExtractions.ts";

export interface EvaluateOptions {
  /** The model's threshold, unless given. */
  minConfidence?: number;
  onProgress?(documentsDone: number): void;
}

/** Scores a model as it is served, from raw text. */
export async function evaluate(
  extractor: Extractor,
  documents: readonly LabelledDocument[],
  options: EvaluateOptions = {},
): Promise<Scores> {
  const { ontology, threshold } = extractor.model;
  let done = 0;
  async function extract({ text }: LabelledDocument) {
    const extraction = await extractor.extract(text);
    options.onProgress?.(++done);
    return extraction;
  }
  const extractions = await pMap(documents, extract, { concurrency: extractor.concurrency });
  return scoreExtractions(documents, extractions, ontology, options.minConfidence ?? threshold);
}
