import type { NetworkConfig } from "../networks/Model.ts";
import type { Ontology } from "../networks/Ontology.ts";
import type { Device } from "../tensor/session.ts";
import type { Extraction } from "./Extraction.ts";
import type { PairInContext } from "./markPair.ts";
import type { RelationScore } from "./openPairClassifier.ts";

export interface ModelSummary {
  name: string;
  /** The name and a hash of the model's files. */
  version: string;
  network: NetworkConfig;
  ontology: Ontology;
  /** The confidence from which a fact is shown by default. */
  threshold: number;
  /** The ISO 639-3 code of the one language that it reads, where it says. */
  language?: string;
  folder: string;
}

export interface ExtractOptions {
  /** Someone is waiting: go ahead of queued work. */
  urgent?: boolean;
  /** The name of what the text is about, or its title. "She" and "the company" lead back to it. */
  subject?: string | null;
  signal?: AbortSignal;
}

export interface Extractor {
  readonly model: ModelSummary;
  readonly device: Device;
  /** How many documents to keep in flight so that no worker idles. */
  readonly concurrency: number;
  /** Rejects with `EMPTY_TEXT` or `TEXT_TOO_LONG` where `checkText` throws. */
  extract(text: string, options?: ExtractOptions): Promise<Extraction>;
  /** For each pair, every answer, the likeliest first. Only a `pcnn` model can. */
  classify(pairs: PairInContext[], options?: ExtractOptions): Promise<RelationScore[][]>;
  /** Another model on the same threads, until this one is closed. */
  withModel(model: string): Promise<Extractor>;
  close(): Promise<void>;
}
