import DataLoader from "dataloader";
import pMap from "p-map";
import { openDocuments } from "../curation/OpenDocument.ts";
import type { Extractor } from "../extraction/Extractor.ts";
import { readAnnotation } from "../graph/annotations.ts";
import type { ApiKey } from "../graph/apiKeys.ts";
import { readCorpora, readRules } from "../graph/corpora.ts";
import type { Database } from "../graph/Database.ts";
import { readJobs } from "../graph/jobs.ts";
import {
  countFacts,
  type Key,
  readDocumentHeads,
  readEntities,
  readFacts,
  readTexts,
  summariseEvidence,
} from "../graph/queries/lookUps.ts";
import { documentUid } from "../graph/StoredDocument.ts";
import type { Service } from "../jobs/startService.ts";
import { createConnect } from "./Connection.ts";

export interface Settings {
  /** `pcnn` models, for `classifyRelation`. */
  classifiers?: readonly Extractor[];
  /** The most documents that may wait in the queue. */
  maxQueue?: number;
  neo4jBrowserUrl?: string;
}

/**
 * What the resolvers of one request share. `key` is undefined where there are no keys, and `signal` fires if the
 * caller hangs up. Loaders only batch and keep nothing, since a request may change the graph or watch it change.
 */
export function createContext(
  service: Service,
  settings: Settings,
  key: ApiKey | undefined,
  signal: AbortSignal,
) {
  const { database } = service;
  function loader<Id, Value>(read: (database: Database, ids: readonly Id[]) => Promise<Value[]>) {
    const batching: DataLoader<Id, Value, string> = new DataLoader(
      (ids) => {
        batching.clearAll();
        return read(database, ids);
      },
      { cacheKeyFn: (id) => JSON.stringify(id) },
    );
    return batching;
  }
  const corpora = loader(readCorpora);
  async function rulesOf(name: string) {
    const corpus = await corpora.load(name);
    return corpus && readRules(database, corpus);
  }
  async function open({ corpus, id }: Key) {
    const rules = await rulesOf(corpus);
    const [document] = rules ? await openDocuments(database, rules, [documentUid(corpus, id)]) : [];
    return document ? { document, rules: rules! } : null;
  }
  return {
    ...{ service, database, settings, key, signal, corpora, rulesOf },
    /** The length of the documents' texts in the reply so far. */
    textLength: 0,
    connect: createConnect(database),
    jobs: loader(readJobs),
    documents: loader(readDocumentHeads),
    texts: loader(readTexts),
    opened: loader((_, keys: readonly Key[]) => pMap(keys, open, { concurrency: 4 })),
    entities: loader(readEntities),
    facts: loader(readFacts),
    factCounts: loader(countFacts),
    summaries: loader(summariseEvidence),
    annotations: loader((_, keys: readonly Key[]) =>
      pMap(keys, ({ corpus, id }) => readAnnotation(database, corpus, id), { concurrency: 4 }),
    ),
  };
}

export type Context = ReturnType<typeof createContext>;
