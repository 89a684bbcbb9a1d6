import { claimTasks } from "../../src/graph/claimTasks.ts";
import { createIngestJob, readJobs } from "../../src/graph/jobs.ts";
import { settle } from "../../src/graph/settle.ts";
import { completeTasks, deleteDocuments } from "../../src/graph/tasks.ts";
import { admitDocuments } from "../../src/jobs/admitDocuments.ts";
import { ontologyOfModel } from "../../src/resolution/CorpusOntology.ts";
import { database, newCorpus } from "./database.ts";
import { ONTOLOGY } from "./statedDocument.ts";

/** Drives the queue of a new corpus by hand, with ready-made extractions. */
export function newQueue(ontology = ONTOLOGY) {
  const corpus = newCorpus();
  const model = { name: corpus, version: "fixture@1" };
  const extractions = new Map();
  const keyOf = ({ id, title, text }) => JSON.stringify([id, title, text]);
  const queue = {
    corpus,
    model,
    /** What the model now finds in these documents. */
    learn(...documents) {
      for (const document of documents) extractions.set(keyOf(document), document.extraction);
    },
    async send(...documents) {
      queue.learn(...documents);
      const settings = { name: corpus, threshold: 0.5, ontology: ontologyOfModel(ontology) };
      return (await createIngestJob(database, settings, model.name, admitDocuments(documents))).id;
    },
    claim: (maxTasks = 100) =>
      claimTasks(database, { kinds: ["INGEST", "REEXTRACT"], model, maxTasks, maxLength: 1e9 }),
    async complete(claim) {
      if (!claim) return;
      const documents = claim.tasks.map(({ id, content }) => [id, JSON.parse(content)]);
      for (const [, document] of documents)
        document.extraction = { ...extractions.get(keyOf(document)), model: model.version };
      await completeTasks(database, claim.lease, new Map(documents));
    },
    /** What a worker does at each poll. */
    tidy: () => settle(database, corpus),
    async drain() {
      for (let claim = await queue.claim(); claim; claim = await queue.claim()) await queue.complete(claim);
      await queue.tidy();
    },
    async ingest(...documents) {
      const id = await queue.send(...documents);
      await queue.drain();
      return queue.job(id);
    },
    remove: (id) => deleteDocuments(database, corpus, [id]),
    job: async (id) => (await readJobs(database, [id]))[0],
  };
  return queue;
}
