import pMap from "p-map";
import type { Extraction } from "../../extraction/Extraction.ts";
import { openExtractor } from "../../extraction/openExtractor.ts";
import { loadModel, saveModel } from "../../networks/modelFolder.ts";
import { calibrationTable, fitCalibration, judgeFacts, thresholdFor } from "../calibrate.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { modelCard } from "../modelCard.ts";
import { scoreExtractions } from "../scoreExtractions.ts";
import { COMPANY_RELATIONS } from "./mixedStage.ts";
import type { StageOptions } from "./RecipeOptions.ts";

/** The default threshold is the lowest that is this precise on the tuning documents. */
const PRECISION = 0.79;

/** Calibrates a model on the tuning documents and on `sentences`, sets its threshold and writes its card. */
export async function finishModel(
  { out: folder, dev, device }: StageOptions,
  sentences: readonly LabelledDocument[],
  opening = "",
): Promise<void> {
  const model = await loadModel(folder);
  const { ontology } = model.config;
  const articles = dev.map(
    (document): LabelledDocument => ({
      ...document,
      relationWeights: Object.fromEntries(Object.keys(COMPANY_RELATIONS).map((name) => [name, 0])),
    }),
  );
  async function extractWith(
    settings: Partial<typeof model.config>,
    documents = articles,
  ): Promise<Extraction[]> {
    await saveModel(folder, { ...model, config: { ...model.config, ...settings } }, "");
    const extractor = await openExtractor({ model: folder, device });
    return pMap(documents, async ({ text }) => await extractor.extract(text), {
      concurrency: extractor.concurrency,
    }).finally(extractor.close);
  }

  const all = [
    ...articles,
    ...sentences.filter(({ relationWeights = {} }) => Object.keys(relationWeights).length > 0),
  ];
  const calibration = fitCalibration(
    judgeFacts(all, await extractWith({ calibration: undefined }, all), ontology),
  );
  const extractions = await extractWith({ calibration });
  const judged = judgeFacts(articles, extractions, ontology);
  const config = { ...model.config, calibration, threshold: thresholdFor(judged, PRECISION) };
  const notes = `${opening}\n## Calibration\n\nIt is fitted on the tuning documents and, for short texts, on a tenth of the KnowledgeNet, CORE and FIRE sentences. On the former:\n\n${calibrationTable(judged)}`;
  await saveModel(
    folder,
    { ...model, config },
    modelCard(config, scoreExtractions(articles, extractions, ontology, config.threshold), notes),
  );
}
