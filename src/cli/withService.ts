import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import { isConnectionError } from "../graph/Database.ts";
import { openDatabase } from "../graph/openDatabase.ts";
import type { LocalServer } from "../graph/server/joinLocalServer.ts";
import { type Service, startService } from "../jobs/startService.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { withExtractors } from "./options.ts";
import { reportError, say } from "./terminal.ts";

export function reportServiceError(error: unknown): void {
  if (isConnectionError(error)) say("Neo4j cannot be reached; queued work goes on once it is back.");
  else reportError(error);
}

/** Opens the model and the database, works through the queue during `work`, and then closes both. */
export function withService(
  options: ExtractorOptions,
  work: (service: Service, local: LocalServer | undefined) => Promise<void>,
): Promise<void> {
  return withExtractors([options], async (extractor) => {
    const { database, local } = await openDatabase(process.env, say);
    let service: Service | undefined;
    try {
      service = startService(database, extractor, reportServiceError);
      await work(service, local);
    } catch (cause) {
      if (!isConnectionError(cause)) throw cause;
      throw new SpangraphError(
        "NEO4J_UNREACHABLE",
        "The connection to Neo4j was lost; run the command again once it is back.",
        { cause },
      );
    } finally {
      await service?.stop();
      await database.close();
    }
  });
}
