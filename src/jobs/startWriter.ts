import { Piscina } from "piscina";
import type { Write, WriteFailure, WriterSettings } from "./writerThread.ts";

/** The built file, named so that it is found from `src/` as well as from `dist/`. */
const THREAD = new URL("../../dist/jobs/writerThread.js", import.meta.url).href;

export interface Writer {
  write(write: Write): Promise<WriteFailure | undefined>;
  close(): Promise<void>;
}

/** Projects and writes documents on a thread of its own: for a long one that is work enough to stall the API. */
export function startWriter(settings: WriterSettings, concurrency: number): Writer {
  const pool = new Piscina({
    filename: THREAD,
    workerData: settings,
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: concurrency,
    // The driver's sockets need the thread's event loop while it waits for work.
    atomics: "disabled",
  });
  return { write: (write) => pool.run(write), close: () => pool.destroy() };
}
