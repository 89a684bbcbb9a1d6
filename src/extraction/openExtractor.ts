import { availableParallelism } from "node:os";
import pMap from "p-map";
import { checkText } from "../documents/checkText.ts";
import { DEFAULT_MODEL, findModel, hashModel, readModelConfig } from "../networks/modelFolder.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { chooseDevice, type DeviceChoice } from "../tensor/chooseDevice.ts";
import type { Device } from "../tensor/session.ts";
import type { Extraction } from "./Extraction.ts";
import type { ExtractOptions, Extractor, ModelSummary } from "./Extractor.ts";
import type { PairInContext } from "./markPair.ts";
import { startWorkers, type Workers } from "./startWorkers.ts";
import { withSecondOpinion } from "./withSecondOpinion.ts";

/** In UTF-16 code units. Up to about one window, a text is not worth sharing among workers. */
const SHORT_TEXT = 2000;
/** Each worker holds its own copy of the model on the card. */
const GPU_WORKERS = 4;

export interface ExtractorOptions {
  /** A model's folder, or the name of a shipped one. */
  model?: string;
  /** A `pcnn` model that judges the unsure facts again. */
  secondOpinion?: string;
  device?: DeviceChoice;
  /** How many threads share the queued work. */
  workers?: number;
}

export async function summarise(folder: string): Promise<ModelSummary> {
  const { name, network, ontology, threshold, language } = await readModelConfig(folder);
  const version = `${name}@${await hashModel(folder)}`;
  if (network.architecture !== "pcnn")
    return { name, version, network, ontology, threshold, language, folder };
  // Its mentions come from the default model.
  const finder = await summarise(findModel(DEFAULT_MODEL));
  return {
    name,
    version: `${version}+${finder.version}`,
    network,
    ontology: { ...ontology, types: finder.ontology.types },
    threshold,
    language: finder.language,
    folder,
  };
}

function onWorkers(
  model: ModelSummary,
  workers: Workers,
  device: Device,
  close: () => Promise<void>,
): Extractor {
  const concurrency = 2 * workers.count;
  const call = workers.callerFor({ folder: model.folder, version: model.version });

  async function extract(text: string, how: ExtractOptions = {}): Promise<Extraction> {
    checkText(text);
    const source = { text, subject: how.subject };
    if (text.length <= SHORT_TEXT) return call("extract", source, how);
    const { readings, batches } = await call("plan", source, how);
    // Only a few of a document's batches wait at a time, so a huge one takes turns with the others.
    const rest = await pMap(batches, async (batch) => await call("read", batch, how), { concurrency });
    return call("join", [...readings, ...rest.flat()], how);
  }

  async function classify(pairs: PairInContext[], how: ExtractOptions = {}) {
    const { architecture } = model.network;
    if (architecture === "pcnn") return call("classify", pairs, how);
    throw new SpangraphError(
      "NOT_A_CLASSIFIER",
      `The model "${model.name}" is ${architecture}; classifying a given pair takes a pcnn model.`,
    );
  }

  const withModel = async (other: string) =>
    onWorkers(await summarise(findModel(other)), workers, device, async () => {});
  return { model, device, concurrency, extract, classify, withModel, close };
}

/** Runs a model in worker threads, so that the calling thread stays free. */
export async function openExtractor(options: ExtractorOptions = {}): Promise<Extractor> {
  const model = await summarise(findModel(options.model ?? DEFAULT_MODEL));
  const device = await chooseDevice(options.device ?? "auto");
  const {
    workers: count = Math.min(
      availableParallelism(),
      device === "cpu" ? Number.POSITIVE_INFINITY : GPU_WORKERS,
    ),
  } = options;
  const workers = startWorkers(device, count);
  const first = onWorkers(model, workers, device, workers.close);
  try {
    const extractor = options.secondOpinion
      ? withSecondOpinion(first, await first.withModel(options.secondOpinion))
      : first;
    // A broken model fails here, and not in the middle of a job.
    const onlyClassifies = model.network.architecture === "pcnn" && model.network.orderedPairs;
    await (onlyClassifies ? extractor.classify([]) : extractor.extract("Ready."));
    return extractor;
  } catch (error) {
    await workers.close();
    throw error;
  }
}
