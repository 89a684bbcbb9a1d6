export const EXPORT_FORMATS = {
  jsonl: { extension: "jsonl", mediaType: "application/x-ndjson" },
  csv: { extension: "csv", mediaType: "text/csv" },
  graphml: { extension: "graphml", mediaType: "application/graphml+xml" },
  rdf: { extension: "nt", mediaType: "application/n-triples" },
  dump: { extension: "dump.jsonl", mediaType: "application/x-ndjson" },
};
export type ExportFormat = keyof typeof EXPORT_FORMATS;
