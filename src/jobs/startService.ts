import type { DocumentInput } from "../documents/readDocuments.ts";
import type { Extractor } from "../extraction/Extractor.ts";
import type { Database } from "../graph/Database.ts";
import { createJob, type Job } from "../graph/jobs.ts";
import { checkOntology } from "../graph/labels.ts";
import { admitDocuments, checkCorpusName } from "./admitDocuments.ts";
import { IngestRunner } from "./IngestRunner.ts";

/** A database and a model, working through the queue together. */
export interface Service {
  database: Database;
  extractor: Extractor;
  /** Resolves once the documents are durably queued. */
  ingest(corpus: string, documents: readonly DocumentInput[]): Promise<Job>;
  /** Stops working. The database and the extractor stay open. */
  stop(): Promise<void>;
}

/** Starts on whatever the queue holds for this model, including what an earlier process left. */
export function startService(
  database: Database,
  extractor: Extractor,
  onError: (error: unknown) => void,
): Service {
  checkOntology(extractor.model.ontology);
  const runner = new IngestRunner(database, extractor, onError);

  async function ingest(corpus: string, documents: readonly DocumentInput[]): Promise<Job> {
    checkCorpusName(corpus);
    const job = await createJob(database, { corpus, model: extractor.model, ...admitDocuments(documents) });
    runner.wake();
    return job;
  }

  return { database, extractor, ingest, stop: () => runner.stop() };
}
