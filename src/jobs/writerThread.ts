import { workerData } from "piscina";
import { createDriver, type Login } from "../graph/createDriver.ts";
import { Database, isConnectionError } from "../graph/Database.ts";
import type { ExtractedDocument } from "../graph/projectDocument.ts";
import { completeTasks } from "../graph/tasks.ts";
import type { Ontology } from "../networks/Ontology.ts";

export interface WriterSettings {
  login: Login;
  ontology: Ontology;
}

export interface Write {
  corpus: string;
  /** By task id. */
  documents: Map<string, ExtractedDocument>;
}

/** `isPassing` says that Neo4j could not be reached, and so that the documents are not at fault. */
export interface WriteFailure {
  message: string;
  isPassing: boolean;
}

const { login, ontology } = workerData as WriterSettings;
const database = new Database(createDriver(login), login);

export default async function write({ corpus, documents }: Write): Promise<WriteFailure | undefined> {
  try {
    await completeTasks(database, corpus, documents, ontology);
    return undefined;
  } catch (error) {
    return { message: (error as Error).message, isPassing: isConnectionError(error) };
  }
}
