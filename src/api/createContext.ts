import DataLoader from "dataloader";
import type { Extractor } from "../extraction/Extractor.ts";
import type { Database } from "../graph/Database.ts";
import { readJobs } from "../graph/jobs.ts";
import {
  countQuotes,
  readDocumentHeads,
  readEntities,
  readExtractions,
  readTexts,
} from "../graph/lookUps.ts";
import type { Service } from "../jobs/startService.ts";
import { createConnect } from "./Connection.ts";

/** What the resolvers of one request share. `signal` fires if the caller hangs up. */
export function createContext(service: Service, classifiers: readonly Extractor[], signal: AbortSignal) {
  const { database } = service;
  const loader = <Key, Value>(read: (database: Database, keys: readonly Key[]) => Promise<Value[]>) =>
    new DataLoader<Key, Value>((keys) => read(database, keys));
  return {
    service,
    signal,
    /** The length of the documents' texts in the reply so far. */
    textLength: 0,
    models: [service.extractor, ...classifiers],
    connect: createConnect(database),
    jobs: loader(readJobs),
    documents: loader(readDocumentHeads),
    texts: loader(readTexts),
    extractions: loader(readExtractions),
    entities: loader(readEntities),
    quoteCounts: loader(countQuotes),
  };
}

export type Context = ReturnType<typeof createContext>;
