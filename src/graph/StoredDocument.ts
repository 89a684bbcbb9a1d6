import type { Metadatum } from "../documents/DocumentInput.ts";
import type { Extraction } from "../extraction/Extraction.ts";
import { hashId } from "../resolution/hashId.ts";
import type { Cypher } from "./Database.ts";
import { unpackExtraction } from "./storedExtraction.ts";

/** A document as it was admitted. */
export interface SourceDocument {
  id: string;
  title: string | null;
  text: string;
  /** ISO 8601, to the year, month or day. */
  date?: string | null;
  subject?: string | null;
  metadata?: readonly Metadatum[];
  pages?: readonly number[] | null;
}

export interface ExtractedDocument extends SourceDocument {
  extraction: Extraction;
  /** Set if it seems to be in a language that the model cannot read. */
  language?: string | null;
}

export const documentUid = (corpus: string, id: string) => hashId(corpus, id);

export function contentHash({
  title,
  text,
  date,
  subject,
  metadata = [],
  pages,
}: Omit<SourceDocument, "id">): string {
  return hashId(
    title,
    text,
    date ?? null,
    subject ?? null,
    JSON.stringify([metadata.map(({ key, value }) => [key, value]), pages ?? null]),
  );
}

/** For a Document bound to `d`. */
export const METADATA =
  "[i IN range(0, size(coalesce(d.metadataKeys, [])) - 1) | {key: d.metadataKeys[i], value: d.metadataValues[i]}]";

/** A document's text is kept once, in its chunks. */
export const CHUNK_TEXTS = "COLLECT { MATCH (d)<-[:FROM_DOCUMENT]-(c) RETURN c.text ORDER BY c.index }";

/** Those of the documents that exist, whole. */
export async function readStoredDocuments(
  cypher: Cypher,
  uids: readonly string[],
): Promise<ExtractedDocument[]> {
  const rows = await cypher.forEach<{
    head: Omit<ExtractedDocument, "text" | "extraction">;
    chunks: string[];
    json: string;
    hash: string;
  }>(
    uids,
    `MATCH (d:Document {uid: row}) MATCH (x:__Extraction__ {document: row})
     RETURN d {.id, .title, .date, .subject, .pages, .language, metadata: ${METADATA}} AS head, ${CHUNK_TEXTS} AS chunks, x.json AS json, x.hash AS hash`,
  );
  const documents = rows.map(({ head, chunks, json }) => ({
    ...head,
    text: chunks.join(""),
    extraction: unpackExtraction(json),
  }));
  // Without the corpus's lock, a read can straddle the commit of a new version.
  return documents.filter((document, index) => contentHash(document) === rows[index]!.hash);
}
