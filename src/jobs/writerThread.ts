import { workerData } from "piscina";
import { otherLanguage } from "../documents/language.ts";
import { createDriver, type Login } from "../graph/createDriver.ts";
import { Database } from "../graph/Database.ts";
import type { Lease } from "../graph/leases.ts";
import type { ExtractedDocument } from "../graph/StoredDocument.ts";
import { settleSome } from "../graph/settle.ts";
import { completeTasks } from "../graph/tasks.ts";
import { type Reply, SpangraphError } from "../SpangraphError.ts";

export interface Write {
  lease: Lease;
  /** By task id. */
  documents: Map<string, ExtractedDocument>;
  /** The one that the model reads. */
  language: string | undefined;
}

const login = workerData as Login;
const database = new Database(createDriver(login), login);

const replyWith = <Value>(work: Promise<Value>): Promise<Reply<Value>> =>
  work.then(
    (value) => ({ value }),
    (error: Error) => ({
      code: error instanceof SpangraphError ? error.code : "WRITE_FAILED",
      message: error.message,
    }),
  );

export default function write({ lease, documents, language }: Write) {
  for (const document of documents.values())
    document.language = language && otherLanguage(document.text, language);
  return replyWith(completeTasks(database, lease, documents));
}

export const settle = (corpus: string) => replyWith(settleSome(database, corpus));
