import { createJob, readJobs } from "../../src/graph/jobs.ts";
import { claimTasks, completeTasks } from "../../src/graph/tasks.ts";
import { admitDocuments } from "../../src/jobs/admitDocuments.ts";
import { database, newCorpus } from "./database.ts";
import { ONTOLOGY } from "./statedDocument.ts";

/** Drives the queue of a new corpus by hand, with ready-made extractions. */
export function newQueue(ontology = ONTOLOGY) {
  const corpus = newCorpus();
  const model = { name: corpus, version: "fixture@1", threshold: 0.5 };
  const sent = new Map();
  const queue = {
    corpus,
    model,
    async send(...documents) {
      const job = await createJob(database, { corpus, model, ...admitDocuments(documents) });
      for (const [position, document] of documents.entries()) sent.set(`${job.id} ${position}`, document);
      return job.id;
    },
    claim: (maxTasks = 100) => claimTasks(database, { model, maxTasks, maxLength: 1e9 }),
    complete(tasks) {
      const documents = new Map(tasks.map(({ id, job, position }) => [id, sent.get(`${job} ${position}`)]));
      return completeTasks(database, corpus, documents, ontology);
    },
    async drain() {
      for (let tasks = await queue.claim(); tasks; tasks = await queue.claim()) await queue.complete(tasks);
    },
    async ingest(...documents) {
      const id = await queue.send(...documents);
      await queue.drain();
      return queue.job(id);
    },
    job: async (id) => (await readJobs(database, [id]))[0],
  };
  return queue;
}
