import { checkText } from "../documents/checkText.ts";
import type { DocumentInput } from "../documents/readDocuments.ts";
import type { NewJob } from "../graph/jobs.ts";
import { contentHash } from "../graph/projectDocument.ts";
import { SpangraphError } from "../SpangraphError.ts";

export const MAX_DOCUMENTS_PER_JOB = 10_000;
// In UTF-16 code units. A corpus name and an id share an index key, which Neo4j limits to about 8 kB.
const MAX_CORPUS_LENGTH = 200;
const MAX_ID_LENGTH = 2000;
const MAX_TITLE_LENGTH = 2000;
/** A document is one transaction, and text as full of facts as Wikipedia's must fit in a 4 GB Neo4j heap. */
const MAX_TEXT_LENGTH = 4_000_000;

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

function checkDocument({ id, title, text }: DocumentInput, position: number): void {
  const subject = id
    ? `Document ${quoted(id)}`
    : `Document ${position + 1}${title ? ` (${quoted(title)})` : ""}`;
  if (id != null && (id === "" || id.length > MAX_ID_LENGTH || !id.isWellFormed())) {
    throw new SpangraphError(
      "ID_INVALID",
      `${subject} needs an id of 1 to ${MAX_ID_LENGTH} whole characters, or none.`,
    );
  }
  if (title && title.length > MAX_TITLE_LENGTH) {
    throw new SpangraphError(
      "TITLE_TOO_LONG",
      `${subject} has a title of ${title.length} characters; the limit is ${MAX_TITLE_LENGTH}.`,
    );
  }
  checkText(text ?? "", subject, MAX_TEXT_LENGTH);
}

/** Gives each document its id, or the reason that it is refused. */
export function admitDocuments(documents: readonly DocumentInput[]): Pick<NewJob, "accepted" | "refused"> {
  if (documents.length > MAX_DOCUMENTS_PER_JOB) {
    throw new SpangraphError(
      "TOO_MANY_DOCUMENTS",
      `One call takes ${MAX_DOCUMENTS_PER_JOB} documents and this has ${documents.length}; send them in parts.`,
    );
  }
  const admitted: Pick<NewJob, "accepted" | "refused"> = { accepted: [], refused: [] };
  for (const [position, input] of documents.entries()) {
    // Neo4j stores UTF-8, which has no half characters. Each becomes U+FFFD, so that no offset moves.
    const content = { title: input.title?.toWellFormed() ?? null, text: input.text?.toWellFormed() ?? "" };
    const id = input.id ?? contentHash(content);
    try {
      checkDocument(input, position);
      admitted.accepted.push({ position, id, ...content });
    } catch (error) {
      if (!(error instanceof SpangraphError)) throw error;
      admitted.refused.push({
        position,
        documentId: id.slice(0, MAX_ID_LENGTH),
        code: error.code,
        message: error.message,
      });
    }
  }
  return admitted;
}
