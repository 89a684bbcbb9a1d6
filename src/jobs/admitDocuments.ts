import { checkText } from "../documents/checkText.ts";
import type { DocumentInput, Failure } from "../documents/DocumentInput.ts";
import { isoDate } from "../documents/isoDate.ts";
import type { Admitted } from "../graph/jobs.ts";
import { contentHash } from "../graph/StoredDocument.ts";
import { SpangraphError } from "../SpangraphError.ts";

export const MAX_DOCUMENTS_PER_JOB = 10_000;
// In UTF-16 code units. A corpus name and an id share an index key, which Neo4j limits to about 8 kB.
const MAX_CORPUS_LENGTH = 200;
const MAX_ID_LENGTH = 2000;
const MAX_TITLE_LENGTH = 2000;
/** A document is one transaction, and text as full of facts as Wikipedia's must fit in a 4 GB Neo4j heap. */
const MAX_TEXT_LENGTH = 12_000_000;

const MAX_METADATA = { entries: 200, length: 100_000 };

/** A document, or a file or row that could not be read. */
export type Offer = DocumentInput & { error?: Failure };

const quoted = (text: string) =>
  JSON.stringify(text.length > 100 ? `${text.slice(0, 100).toWellFormed()}…` : text);

export function checkCorpusName(corpus: string): void {
  if (!corpus.trim() || corpus.length > MAX_CORPUS_LENGTH || !corpus.isWellFormed()) {
    throw new SpangraphError(
      "CORPUS_NAME_INVALID",
      `The corpus name ${quoted(corpus)} must have 1 to ${MAX_CORPUS_LENGTH} characters and not be blank.`,
    );
  }
}

export function checkCount(count: number): void {
  if (count > MAX_DOCUMENTS_PER_JOB) {
    throw new SpangraphError(
      "TOO_MANY_DOCUMENTS",
      `One call takes ${MAX_DOCUMENTS_PER_JOB} documents and this has ${count}; send them in parts.`,
    );
  }
}

export function checkDate(date: string, subject: string): string {
  const iso = isoDate(date);
  if (iso) return iso;
  const problem = isoDate(date, "dmy") ? "could have its day or its month first" : "is not a date";
  throw new SpangraphError("DATE_INVALID", `${subject}: ${quoted(date)} ${problem}; write it as 2024-01-31.`);
}

function checkDocument(
  { id, title, text, date, subject: about, metadata, error }: Offer,
  position: number,
): void {
  if (error) throw new SpangraphError(error.code, error.message);
  const subject = id
    ? `Document ${quoted(id)}`
    : `Document ${position + 1}${title ? ` (${quoted(title)})` : ""}`;
  if (id != null && (id === "" || id.length > MAX_ID_LENGTH || !id.isWellFormed())) {
    throw new SpangraphError(
      "ID_INVALID",
      `${subject} needs an id of 1 to ${MAX_ID_LENGTH} whole characters, or none.`,
    );
  }
  const longest = Math.max(title?.length ?? 0, about?.length ?? 0);
  if (longest > MAX_TITLE_LENGTH) {
    throw new SpangraphError(
      "TITLE_TOO_LONG",
      `${subject} has a title or subject of ${longest} characters; the limit is ${MAX_TITLE_LENGTH}.`,
    );
  }
  if (
    metadata &&
    (metadata.length > MAX_METADATA.entries ||
      metadata.some(({ key, value }) => key.length + value.length > MAX_METADATA.length))
  ) {
    throw new SpangraphError(
      "METADATA_TOO_LARGE",
      `${subject} may have ${MAX_METADATA.entries} metadata of ${MAX_METADATA.length} characters each; leave some out.`,
    );
  }
  if (date) checkDate(date, subject);
  checkText(text ?? "", subject, MAX_TEXT_LENGTH);
}

/** Gives each document its id, or the reason that it is refused. */
export function admitDocuments(documents: readonly Offer[]): Admitted {
  checkCount(documents.length);
  const admitted: Admitted = { accepted: [], refused: [] };
  for (const [position, input] of documents.entries()) {
    // Neo4j stores UTF-8, which has no half characters. Each becomes U+FFFD, so that no offset moves.
    const content = {
      title: input.title?.toWellFormed() ?? null,
      text: input.text?.toWellFormed() ?? "",
      date: isoDate(input.date ?? ""),
      subject: input.subject?.toWellFormed(),
      metadata: input.metadata?.map(({ key, value }) => ({
        key: key.toWellFormed(),
        value: value.toWellFormed(),
      })),
      pages: input.pages,
    };
    const id = input.id ?? contentHash(content);
    try {
      checkDocument(input, position);
      admitted.accepted.push({ position, id, ...content });
    } catch (error) {
      if (!(error instanceof SpangraphError)) throw error;
      admitted.refused.push({
        position,
        documentId: id.slice(0, MAX_ID_LENGTH).toWellFormed(),
        code: error.code,
        message: error.message,
      });
    }
  }
  return admitted;
}
