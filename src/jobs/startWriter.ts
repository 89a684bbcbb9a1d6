import { Piscina } from "piscina";
import type { Login } from "../graph/createDriver.ts";
import { openReply } from "../SpangraphError.ts";
import type { Write } from "./writerThread.ts";

/** The built file, named so that it is found from `src/` as well as from `dist/`. */
const THREAD = new URL("../../dist/jobs/writerThread.js", import.meta.url).href;

export interface Writer {
  write(write: Write): Promise<void>;
  /** Returns whether more of the corpus is outdated. */
  settleSome(corpus: string): Promise<boolean>;
  close(): Promise<void>;
}

/** Projects and writes documents on a thread of its own: for a long one that is work enough to stall the API. */
export function startWriter(login: Login, concurrency: number): Writer {
  const pool = new Piscina({
    filename: THREAD,
    workerData: login,
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: concurrency,
    // The driver's sockets need the thread's event loop while it waits for work.
    atomics: "disabled",
    // A write makes many short-lived objects, which outlive the default nursery.
    resourceLimits: { maxYoungGenerationSizeMb: 192 },
  });
  const call = async <Value>(name: string, input: unknown) =>
    openReply<Value>(await pool.run(input, { name }));
  return {
    write: (write) => call("default", write),
    settleSome: (corpus) => call("settle", corpus),
    close: () => pool.destroy(),
  };
}
