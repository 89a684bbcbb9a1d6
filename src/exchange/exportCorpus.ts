import { requireCorpus } from "../graph/corpora.ts";
import type { Database } from "../graph/Database.ts";
import { dump } from "./dump.ts";
import type { ExportFormat } from "./formats.ts";
import { csv, graphml, jsonl } from "./graphFormats.ts";
import { rdf } from "./rdf.ts";

const WRITERS = { jsonl, csv, graphml, rdf, dump };

/** Fails at once for a corpus that does not exist, and not in the middle of the stream. */
export async function exportCorpus(
  database: Database,
  corpus: string,
  format: ExportFormat,
): Promise<AsyncGenerator<string>> {
  await requireCorpus(database, corpus);
  return WRITERS[format](database, corpus);
}
