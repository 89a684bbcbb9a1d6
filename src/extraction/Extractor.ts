import type { Ontology } from "../networks/Ontology.ts";
import type { Device } from "../tensor/session.ts";
import type { Extraction } from "./Extraction.ts";

export interface ModelSummary {
  name: string;
  /** The name and a hash of the model's files. */
  version: string;
  ontology: Ontology;
  /** The confidence from which a fact is shown by default. */
  threshold: number;
}

export interface ExtractOptions {
  /** Someone is waiting: go ahead of queued work. */
  urgent?: boolean;
  signal?: AbortSignal;
}

export interface Extractor {
  readonly model: ModelSummary;
  readonly device: Device;
  /** How many documents to keep in flight so that no worker idles. */
  readonly concurrency: number;
  /** Rejects with `EMPTY_TEXT` or `TEXT_TOO_LONG` where `checkText` throws. */
  extract(text: string, options?: ExtractOptions): Promise<Extraction>;
  close(): Promise<void>;
}
