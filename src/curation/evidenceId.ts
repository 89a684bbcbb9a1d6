import { z } from "zod";
import type { Span } from "../documents/Span.ts";
import { hashId } from "../resolution/hashId.ts";
import { SpangraphError } from "../SpangraphError.ts";

// The id of a piece of evidence spells out its place. So it outlasts merges, and can be judged again after it has
// left the graph, or before it has entered.
export interface Statement {
  /** Of its document. */
  uid: string;
  relation: string;
  quote: Span;
  subject: Span;
  object: Span;
  /** Tells whether the quote is still at that place. */
  check: string;
}

const offset = z.int().nonnegative();
const Parts = z.tuple([z.string(), z.string(), z.string(), offset, offset, offset, offset, offset, offset]);

export const checkOf = (quote: string) => hashId(quote).slice(0, 6);

/** `offsets` is the start and end of the quote, of the subject and of the object. */
export function evidenceId(uid: string, relation: string, quote: string, offsets: readonly number[]): string {
  return Buffer.from(JSON.stringify([uid, checkOf(quote), relation, ...offsets])).toString("base64url");
}

export function missingEvidence(id: string): SpangraphError {
  return new SpangraphError(
    "EVIDENCE_NOT_FOUND",
    `The corpus has no evidence ${JSON.stringify(id.slice(0, 100))}, or its document has changed; fetch it again.`,
  );
}

export function parseEvidenceId(id: string): Statement {
  try {
    const [uid, check, relation, ...offsets] = Parts.parse(
      JSON.parse(Buffer.from(id, "base64url").toString()),
    );
    const span = (index: number) => ({ start: offsets[2 * index]!, end: offsets[2 * index + 1]! });
    return { uid, check, relation, quote: span(0), subject: span(1), object: span(2) };
  } catch {
    throw missingEvidence(id);
  }
}
