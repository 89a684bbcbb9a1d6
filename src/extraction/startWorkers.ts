import PQueue from "p-queue";
import { Piscina } from "piscina";
import { SpangraphError } from "../SpangraphError.ts";
import type { ExtractOptions } from "./Extractor.ts";
import type { Reply, Stages, WorkerSettings } from "./worker.ts";

/** The built file, named so that it is found from `src/` as well as from `dist/`. */
const WORKER = new URL("../../dist/extraction/worker.js", import.meta.url).href;

type Result<Stage extends keyof Stages> = Awaited<ReturnType<Stages[Stage]>>;

/** Up to `count` threads, each with a single-threaded session of its own. They start as the work needs them. */
export function startWorkers(settings: WorkerSettings, count: number) {
  const pool = new Piscina({
    filename: WORKER,
    workerData: settings,
    minThreads: 1,
    maxThreads: count,
    idleTimeout: Number.POSITIVE_INFINITY,
  });
  const queue = new PQueue({ concurrency: count });

  async function call<Stage extends keyof Stages>(
    stage: Stage,
    input: Parameters<Stages[Stage]>[0],
    { urgent = false, signal }: ExtractOptions,
  ): Promise<Result<Stage>> {
    function start(): Promise<Reply> {
      // A running task is never aborted: that would end its thread in the middle of native code.
      signal?.throwIfAborted();
      return pool.run({ stage, input });
    }
    const reply = await queue.add(start, { priority: Number(urgent) });
    if ("code" in reply) throw new SpangraphError(reply.code, reply.message);
    return reply.value as Result<Stage>;
  }

  async function close(): Promise<void> {
    await queue.onIdle();
    await pool.destroy();
  }

  return { call, close };
}
