import pMap from "p-map";
import type { Extraction } from "../../extraction/Extraction.ts";
import { openExtractor } from "../../extraction/openExtractor.ts";
import { loadModel, saveModel } from "../../networks/modelFolder.ts";
import type { Device } from "../../tensor/session.ts";
import { calibrationTable, fitCalibration, judgeFacts, thresholdFor } from "../calibrate.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { modelCard } from "../modelCard.ts";
import { scoreExtractions } from "../scoreExtractions.ts";
import { COMPANY_RELATIONS } from "./mixedStage.ts";

/** The default threshold is the lowest that is this precise on the tuning documents. */
const PRECISION = 0.79;

const NOTES = `
It reads English, and is rebuilt by \`spangraph train-default\`. [Performance](../../docs/performance.md) has its scores on test
data, news among it.

## Data and credits

| Data | Use | Licence |
|---|---|---|
| DocRED (Yao et al., 2019), annotated training documents | Training; an earlier stage of this model fills in the missing facts | MIT |
| Re-DocRED (Tan et al., 2022), dev documents | The first 400 for training, the last 100 for tuning | MIT |
| KnowledgeNet (Mesquita et al., 2019), folds 1 to 3 | Training | CC BY-SA 4.0 |
| CORE (Borchert et al., 2023), training passages | Training | CC BY 4.0 |
| FIRE (Hamad et al., 2024), training and dev sentences | Training | CC BY 4.0 |
| FewRel (Han et al., 2018), 60 sentences a relation | Training | MIT |
| Sentences put together from model-written phrases and invented names | Training on negation, questions and suppositions | This project's |

Most of that text is from the English Wikipedia (CC BY-SA). The encoder is under Apache 2.0.

## Limits

It has seen mostly the openings of Wikipedia articles. Like its labels, it can assert what a quote only implies, such
as the country of a town. It follows "she" or "the company" back to a document's one subject, and to nobody else
outside the window.
`;

/** Calibrates a model on the tuning documents and on `sentences`, sets its threshold and writes its card. */
export async function finishModel(
  folder: string,
  dev: readonly LabelledDocument[],
  sentences: readonly LabelledDocument[],
  device: Device | undefined,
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
  const notes = `${NOTES}\n## Calibration\n\nIt is fitted on the tuning documents and, for short texts, on sentences that it was also trained on. On the former:\n\n${calibrationTable(judged)}`;
  await saveModel(
    folder,
    { ...model, config },
    modelCard(config, scoreExtractions(articles, extractions, ontology, config.threshold), notes),
  );
}
