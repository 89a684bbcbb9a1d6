import { workerData } from "piscina";
import type { Failure } from "../documents/DocumentInput.ts";
import { otherLanguage } from "../documents/language.ts";
import { createDriver, type Login } from "../graph/createDriver.ts";
import { Database } from "../graph/Database.ts";
import type { Lease } from "../graph/leases.ts";
import type { ExtractedDocument } from "../graph/StoredDocument.ts";
import { completeTasks } from "../graph/tasks.ts";
import { SpangraphError } from "../SpangraphError.ts";

export interface Write {
  lease: Lease;
  /** By task id. */
  documents: Map<string, ExtractedDocument>;
  /** The one that the model reads. */
  language: string | undefined;
}

const login = workerData as Login;
const database = new Database(createDriver(login), login);

export default async function write({ lease, documents, language }: Write): Promise<Failure | undefined> {
  for (const document of documents.values())
    document.language = language && otherLanguage(document.text, language);
  try {
    await completeTasks(database, lease, documents);
    return undefined;
  } catch (error) {
    return {
      code: error instanceof SpangraphError ? error.code : "WRITE_FAILED",
      message: (error as Error).message,
    };
  }
}
