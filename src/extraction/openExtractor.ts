import { availableParallelism } from "node:os";
import pMap from "p-map";
import PQueue from "p-queue";
import { Piscina } from "piscina";
import { checkText } from "../documents/checkText.ts";
import { DEFAULT_MODEL, findModel, hashModel, readModelConfig } from "../networks/modelFolder.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { chooseDevice, type DeviceChoice } from "../tensor/chooseDevice.ts";
import type { Extraction } from "./Extraction.ts";
import type { ExtractOptions, Extractor } from "./Extractor.ts";
import type { Reader } from "./openReader.ts";
import type { Reply, Stage, WorkerSettings } from "./worker.ts";

/** The built file, named so that it is found from `src/` as well as from `dist/`. */
const WORKER = new URL("../../dist/extraction/worker.js", import.meta.url).href;
/** In UTF-16 code units. Up to about one window, a text is not worth sharing among workers. */
const SHORT_TEXT = 2000;
/** Each worker holds its own copy of the model on the card. */
const GPU_WORKERS = 4;

export interface ExtractorOptions {
  /** A model's folder, or the name of a shipped one. */
  model?: string;
  device?: DeviceChoice;
  /** The most threads to use. They start as the work needs them. */
  workers?: number;
}

/** Runs a model in worker threads, one single-threaded session each, so that the calling thread stays free. */
export async function openExtractor(options: ExtractorOptions = {}): Promise<Extractor> {
  const folder = findModel(options.model ?? DEFAULT_MODEL);
  const { name, ontology, threshold } = await readModelConfig(folder);
  const version = `${name}@${await hashModel(folder)}`;
  const device = await chooseDevice(options.device ?? "auto");
  const {
    workers = device === "cpu" ? availableParallelism() : Math.min(GPU_WORKERS, availableParallelism()),
  } = options;
  const pool = new Piscina({
    filename: WORKER,
    workerData: { folder, version, device } satisfies WorkerSettings,
    minThreads: 1,
    maxThreads: workers,
    idleTimeout: Number.POSITIVE_INFINITY,
  });
  const queue = new PQueue({ concurrency: workers });

  async function call<S extends Stage>(
    stage: S,
    input: Parameters<Reader[S]>[0],
    { urgent = false, signal }: ExtractOptions,
  ): Promise<Awaited<ReturnType<Reader[S]>>> {
    function start(): Promise<Reply> {
      // A running task is never aborted: that would end its thread in the middle of native code.
      signal?.throwIfAborted();
      return pool.run({ stage, input });
    }
    const reply = await queue.add(start, { priority: Number(urgent) });
    if ("code" in reply) throw new SpangraphError(reply.code, reply.message);
    return reply.value as Awaited<ReturnType<Reader[S]>>;
  }

  async function extract(text: string, how: ExtractOptions = {}): Promise<Extraction> {
    checkText(text);
    if (text.length <= SHORT_TEXT) return call("extract", text, how);
    const batches = await call("plan", text, how);
    // Only a few of a document's batches wait at a time, so a huge one takes turns with the others.
    const readings = await pMap(batches, async (batch) => await call("read", batch, how), {
      concurrency: 2 * workers,
    });
    return call("join", readings.flat(), how);
  }

  async function close(): Promise<void> {
    await queue.onIdle();
    await pool.destroy();
  }

  // A broken model fails here, and not in the middle of a job.
  await extract("Ready.").catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { model: { name, version, ontology, threshold }, device, concurrency: 2 * workers, extract, close };
}
