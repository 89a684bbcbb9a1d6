import PQueue from "p-queue";
import { Piscina } from "piscina";
import { openReply, type Reply } from "../SpangraphError.ts";
import type { Device } from "../tensor/session.ts";
import type { ExtractOptions } from "./Extractor.ts";
import type { ModelPlace, Stages } from "./worker.ts";

/** The built file, named so that it is found from `src/` as well as from `dist/`. */
const WORKER = new URL("../../dist/extraction/worker.js", import.meta.url).href;

type Result<Stage extends keyof Stages> = Awaited<ReturnType<Stages[Stage]>>;

/**
 * Up to `count` threads, each with a single-threaded session of its own, and a spare so that an urgent task need
 * not wait for a window to end. They start as the work needs them.
 */
export function startWorkers(device: Device, count: number) {
  const pool = new Piscina({
    filename: WORKER,
    workerData: device,
    minThreads: 1,
    maxThreads: count + 1,
    idleTimeout: Number.POSITIVE_INFINITY,
  });
  const queue = new PQueue({ concurrency: count });
  const spare = new PQueue({ concurrency: 1 });

  const callerFor =
    (model: ModelPlace) =>
    async <Stage extends keyof Stages>(
      stage: Stage,
      input: Parameters<Stages[Stage]>[0],
      { urgent = false, signal }: ExtractOptions,
    ): Promise<Result<Stage>> => {
      function start(): Promise<Reply<Result<Stage>>> {
        // A running task is never aborted: that would end its thread in the middle of native code.
        signal?.throwIfAborted();
        return pool.run({ model, stage, input });
      }
      const lane = urgent && queue.pending === count && spare.pending === 0 ? spare : queue;
      return openReply(await lane.add(start, { priority: Number(urgent) }));
    };

  async function close(): Promise<void> {
    await Promise.all([queue.onIdle(), spare.onIdle()]);
    await pool.destroy();
  }

  return { count, callerFor, close };
}

export type Workers = ReturnType<typeof startWorkers>;
