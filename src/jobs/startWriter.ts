import { Piscina } from "piscina";
import type { Failure } from "../documents/DocumentInput.ts";
import type { Login } from "../graph/createDriver.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { Write } from "./writerThread.ts";

/** The built file, named so that it is found from `src/` as well as from `dist/`. */
const THREAD = new URL("../../dist/jobs/writerThread.js", import.meta.url).href;

export interface Writer {
  write(write: Write): Promise<void>;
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
  });
  return {
    async write(write) {
      const failure: Failure | undefined = await pool.run(write);
      if (failure) throw new SpangraphError(failure.code, failure.message);
    },
    close: () => pool.destroy(),
  };
}
