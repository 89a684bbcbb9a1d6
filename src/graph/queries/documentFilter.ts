import type { Metadatum } from "../../documents/DocumentInput.ts";
import { indexed, type Listing } from "./Listing.ts";
import { DOCUMENT_HEAD, type DocumentHead } from "./listings.ts";

export interface DocumentFilter {
  documentId?: string | null;
  /** ISO dates at any precision. Both are inclusive. */
  from?: string | null;
  to?: string | null;
  /** A document must have all of them. */
  metadata?: readonly Metadatum[] | null;
}

export const isFiltered = ({ documentId, from, to, metadata }: DocumentFilter) =>
  (documentId ?? from ?? to ?? metadata?.[0]) != null;

/** The condition on a Document bound to `d`, and its parameters. */
export function documentCondition({ documentId, from, to, metadata }: DocumentFilter, d = "d") {
  const conditions = [
    documentId != null && `${d}.id = $documents.id`,
    (from ?? to) != null && `${d}.date >= $documents.from AND ${d}.date < $documents.to`,
    metadata?.length &&
      `all(wanted IN $documents.metadata WHERE any(i IN range(0, size(coalesce(${d}.metadataKeys, [])) - 1) WHERE ${d}.metadataKeys[i] = wanted.key AND ${d}.metadataValues[i] = wanted.value))`,
  ];
  // "2020" comes before "2020-01-01" as a string, but begins on the same day.
  const documents = {
    id: documentId,
    from: from?.replace(/(-01){1,2}$/, "") ?? "",
    to: `${to ?? ""}~`,
    metadata: metadata?.map(({ key, value }) => ({ key, value })),
  };
  return { condition: conditions.filter(Boolean).join(" AND ") || "true", parameters: { documents } };
}

/** Finds the documents of the corpus `owner` that pass a filter, as `d`. */
export function matchDocuments(filter: DocumentFilter): string {
  const index = filter.documentId == null && (filter.from ?? filter.to) != null ? "date" : "id";
  return `MATCH (d:Document) USING INDEX d:Document(corpus, ${index}) WHERE d.corpus = owner AND d.${index} > '' AND ${documentCondition(filter).condition}`;
}

export function documentsOfCorpus(filter: DocumentFilter = {}): Listing<DocumentHead> {
  const { condition, parameters } = documentCondition(filter, "n");
  return {
    sources: [indexed("Document", { corpus: "owner" }, condition, "id")],
    rank: "n.id",
    item: `WITH n AS d RETURN ${DOCUMENT_HEAD} AS item`,
    parameters,
  };
}
