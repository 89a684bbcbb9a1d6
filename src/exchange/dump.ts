// A dump is the truth of one corpus, as JSON lines: its settings, models, annotations, and documents with their
// extractions. Restoring it projects the graph again, and runs no model.
import { z } from "zod";
import { parseAnnotation } from "../graph/annotations.ts";
import { readRules, requireCorpus } from "../graph/corpora.ts";
import type { Database } from "../graph/Database.ts";
import { readModelFiles } from "../graph/models.ts";
import { documentsOfCorpus } from "../graph/queries/documentFilter.ts";
import { eachPage } from "../graph/queries/Listing.ts";
import { annotationsOf, modelsOfCorpus } from "../graph/queries/listings.ts";
import { documentUid, readStoredDocuments } from "../graph/StoredDocument.ts";
import { fitting } from "../graph/settle.ts";
import { Annotation } from "../resolution/Annotation.ts";
import { CorpusOntology } from "../resolution/CorpusOntology.ts";

export const DUMP_FORMAT = 1;
/** Of the documents that are read or written at once, in UTF-16 code units. */
export const BATCH_LENGTH = 300_000;
const MODEL_PART_BYTES = 3 * 2 ** 20;

const Span = z.object({ start: z.int(), end: z.int() });
const Extraction = z.object({
  model: z.string(),
  tokens: z.number(),
  chunks: z.array(Span).min(1),
  mentions: z.array(Span.extend({ type: z.string(), confidence: z.number(), entity: z.int() })),
  facts: z.array(
    z.object({
      subject: z.int(),
      relation: z.string(),
      object: z.int(),
      confidence: z.number(),
      quote: Span,
    }),
  ),
});
const optionalText = z.string().nullish();

export const DumpLine = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("corpus"),
    format: z.int(),
    name: z.string(),
    threshold: z.number(),
    ontology: CorpusOntology,
    model: z.string().nullable(),
  }),
  z.object({ kind: z.literal("file"), name: z.string().regex(/^\w[\w.]*$/), base64: z.string() }),
  z.object({ kind: z.literal("model"), version: z.string(), number: z.int(), record: z.string() }),
  z.object({ kind: z.literal("annotation"), annotation: Annotation }),
  z.object({
    kind: z.literal("document"),
    ...{
      id: z.string(),
      title: z.string().nullable(),
      text: z.string(),
      date: optionalText,
      subject: optionalText,
      language: optionalText,
    },
    metadata: z
      .array(z.object({ key: z.string(), value: z.string() }))
      .readonly()
      .optional(),
    pages: z.array(z.int()).readonly().nullish(),
    extraction: Extraction,
  }),
  z.object({ kind: z.literal("end") }),
]);
export type DumpLine = z.infer<typeof DumpLine>;

const line = (record: DumpLine) => `${JSON.stringify(record)}\n`;

export async function* dump(database: Database, name: string): AsyncGenerator<string> {
  const corpus = await requireCorpus(database, name);
  const { threshold, ontology } = await readRules(database, corpus);
  yield line({ kind: "corpus", format: DUMP_FORMAT, name, threshold, ontology, model: corpus.model });
  for await (const [model] of eachPage(database, modelsOfCorpus, name, 1)) {
    for (const [file, bytes] of await readModelFiles(database, model!)) {
      for (let start = 0; start < bytes.length; start += MODEL_PART_BYTES) {
        yield line({
          kind: "file",
          name: file,
          base64: Buffer.from(bytes.subarray(start, start + MODEL_PART_BYTES)).toString("base64"),
        });
      }
    }
    yield line({ kind: "model", version: model!.version, number: model!.number, record: model!.record });
  }
  for await (const page of eachPage(database, annotationsOf("corpus", {}), name)) {
    yield page.map((node) => line({ kind: "annotation", annotation: parseAnnotation(node) })).join("");
  }
  for await (const page of eachPage(database, documentsOfCorpus(), name)) {
    while (page.length > 0) {
      const uids = page.splice(0, fitting(page, BATCH_LENGTH).length).map(({ id }) => documentUid(name, id));
      let documents = await readStoredDocuments(database, uids);
      // One was replaced or deleted in the middle of the read.
      if (documents.length < uids.length) documents = await readStoredDocuments(database, uids);
      yield documents.map((document) => line({ kind: "document", ...document })).join("");
    }
  }
  yield line({ kind: "end" });
}
