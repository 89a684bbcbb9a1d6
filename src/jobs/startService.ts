import type { Extractor } from "../extraction/Extractor.ts";
import { cancelJob, createReextractJob, createRetrainJob, retryJob } from "../graph/controlJobs.ts";
import { ensureCorpus, type NewCorpus, readRules, requireCorpus } from "../graph/corpora.ts";
import type { Database } from "../graph/Database.ts";
import { createIngestJob, type Job, type JobKind } from "../graph/jobs.ts";
import { checkOntology } from "../graph/labels.ts";
import { ontologyOfModel } from "../resolution/CorpusOntology.ts";
import { admitDocuments, checkCorpusName, type Offer } from "./admitDocuments.ts";
import { ModelShelf } from "./ModelShelf.ts";
import { type RetrainSettings, readEnoughExamples } from "./planRetraining.ts";
import { startWorker } from "./startWorker.ts";

const ALL_KINDS: JobKind[] = ["INGEST", "REEXTRACT", "RETRAIN"];

/** A database and a model, working through the queue together. Each job is durably queued before its call resolves. */
export function startService(
  database: Database,
  extractor: Extractor,
  onError: (error: unknown) => void,
  kinds = ALL_KINDS,
) {
  const { model } = extractor;
  checkOntology(model.ontology);
  const models = new ModelShelf(database, extractor);
  const worker = startWorker(database, models, kinds, onError);
  const queued = (job: Promise<Job>) => job.finally(worker.wake);

  function newCorpus(name: string): NewCorpus {
    checkCorpusName(name);
    return { name, threshold: model.threshold, ontology: ontologyOfModel(model.ontology) };
  }

  return {
    database,
    extractor,
    models,
    /** Does nothing if it exists. */
    createCorpus: (name: string) =>
      database.write((transaction) => ensureCorpus(transaction, newCorpus(name))),
    ingest: async (corpus: string, offers: readonly Offer[]) =>
      queued(createIngestJob(database, newCorpus(corpus), model.name, admitDocuments(offers))),
    reextract: (corpus: string) => queued(createReextractJob(database, corpus, model.name)),
    async retrain(name: string, settings: RetrainSettings): Promise<Job> {
      const corpus = await requireCorpus(database, name);
      await readEnoughExamples(
        database,
        await readRules(database, corpus),
        (await models.open(corpus.model)).model,
      );
      return queued(createRetrainJob(database, name, model.name, settings));
    },
    cancel: (job: Job) => cancelJob(database, job),
    retry: (job: Job) => queued(retryJob(database, job)),
    /** Stops working. The database and the extractor stay open. */
    stop: worker.stop,
  };
}

export type Service = ReturnType<typeof startService>;
