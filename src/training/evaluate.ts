import pMap from "p-map";
import type { Extraction } from "../extraction/Extraction.ts";
import type { Extractor } from "../extraction/Extractor.ts";
import type { Classify } from "../extraction/openPairClassifier.ts";
import type { PcnnConfig } from "../networks/pcnn.ts";
import type { LabelledDocument } from "./LabelledDocument.ts";
import { labelledPairs } from "./labelledPairs.ts";
import type { Scores } from "./Scores.ts";
import { type Classified, scoreClassifications } from "./scoreClassifications.ts";
import { scoreExtractions } from "./scoreExtractions.ts";

export interface EvaluateOptions {
  /** For a joint extractor. The model's threshold, unless given. */
  minConfidence?: number;
  onProgress?(documentsDone: number): void;
}

/** Has a classifier answer for each of a document's labelled pairs. */
export async function classifyDocument(
  classify: Classify,
  document: LabelledDocument,
  network: PcnnConfig,
): Promise<Classified[]> {
  const pairs = labelledPairs(document, network);
  const answers = (await classify(pairs.flatMap(({ input }) => (input ? [input] : [])))).values();
  return pairs.map(({ relation, input }) => ({
    gold: { relation, reversed: false },
    found: input && answers.next().value?.[0],
  }));
}

/** Scores a model as it is served: a joint extractor from raw text, and a pair classifier on the gold pairs. */
export async function evaluate(
  extractor: Extractor,
  documents: readonly LabelledDocument[],
  options: EvaluateOptions = {},
): Promise<Scores> {
  const { network, ontology, threshold } = extractor.model;
  let done = 0;
  function forEachDocument<T>(work: (document: LabelledDocument) => Promise<T>): Promise<T[]> {
    const counted = (document: LabelledDocument) =>
      work(document).finally(() => options.onProgress?.(++done));
    return pMap(documents, counted, { concurrency: extractor.concurrency }) as Promise<T[]>;
  }

  if (network.architecture === "pcnn") {
    return scoreClassifications(
      (await forEachDocument((document) => classifyDocument(extractor.classify, document, network))).flat(),
    );
  }
  const extractions = await forEachDocument<Extraction>(({ text }) => extractor.extract(text));
  return scoreExtractions(documents, extractions, ontology, options.minConfidence ?? threshold);
}
