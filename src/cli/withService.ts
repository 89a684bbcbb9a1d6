import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import type { Database } from "../graph/Database.ts";
import type { JobKind } from "../graph/jobs.ts";
import type { LocalServer } from "../graph/server/joinLocalServer.ts";
import type { Service } from "../jobs/startService.ts";
import { withExtractor } from "./options.ts";
import { reportError, say } from "./terminal.ts";

// The database's modules are loaded on demand, so that commands without one do not wait for its driver.

export async function withDatabase(
  work: (database: Database, local: LocalServer | undefined) => Promise<void>,
): Promise<void> {
  const { database, local } = await (await import("../graph/openDatabase.ts")).openDatabase(process.env, say);
  await work(database, local).finally(() => database.close());
}

export interface ServiceOptions extends ExtractorOptions {
  /** The jobs that this process works on. All, unless given. */
  kinds?: JobKind[];
  onError?(error: unknown): void;
}

/** Opens the model and the database, works through the queue during `work`, and then closes both. */
export function withService(
  options: ServiceOptions,
  work: (service: Service, local: LocalServer | undefined) => Promise<void>,
): Promise<void> {
  return withExtractor(options, (extractor) =>
    withDatabase(async (database, local) => {
      const service = (await import("../jobs/startService.ts")).startService(
        database,
        extractor,
        options.onError ?? reportError,
        options.kinds,
      );
      await work(service, local).finally(service.stop);
    }),
  );
}
