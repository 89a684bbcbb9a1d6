import type { Extractor } from "../extraction/Extractor.ts";
import type { Claim } from "../graph/claimTasks.ts";
import { type Database, isUnreachable } from "../graph/Database.ts";
import type { ExtractedDocument, SourceDocument } from "../graph/StoredDocument.ts";
import { failTask } from "../graph/tasks.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { Writer } from "./startWriter.ts";

export interface Ingestion {
  database: Database;
  extractor: Extractor;
  writer: Writer;
  onError(error: unknown): void;
}

/** Extracts and writes a claim's documents. "ended" says that the write has ended the lease too. */
export async function ingestClaim(
  { database, extractor, writer, onError }: Ingestion,
  { lease, tasks }: Claim,
  signal: AbortSignal,
): Promise<"ended" | undefined> {
  let hasFailure = false;
  async function fail(task: string, { id }: SourceDocument, code: string, error: unknown): Promise<void> {
    signal.throwIfAborted();
    if (isUnreachable(error)) throw error;
    hasFailure = true;
    onError(error);
    await failTask(database, lease, task, {
      code: error instanceof SpangraphError ? error.code : code,
      message: `Document ${JSON.stringify(id)} was not ingested: ${(error as Error).message}`,
    });
  }

  const documents = new Map<string, ExtractedDocument>();
  const results = await Promise.allSettled(
    tasks.map(async ({ id, content }) => {
      const document: SourceDocument = JSON.parse(content);
      await extractor.extract(document.text, { signal, subject: document.subject ?? document.title }).then(
        (extraction) => documents.set(id, { ...document, extraction }),
        (error: unknown) => fail(id, document, "EXTRACTION_FAILED", error),
      );
    }),
  );

  /** A write that Neo4j refuses is tried a document at a time, so that only the one at fault fails. */
  async function write(batch: [string, ExtractedDocument][]): Promise<void> {
    try {
      await writer.write({ lease, documents: new Map(batch), language: extractor.model.language });
    } catch (error) {
      if (batch.length === 1 || isUnreachable(error)) return fail(...batch[0]!, "WRITE_FAILED", error);
      for (const each of batch) await write([each]);
    }
  }
  if (documents.size > 0) await write([...documents]);
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return hasFailure ? undefined : "ended";
}
