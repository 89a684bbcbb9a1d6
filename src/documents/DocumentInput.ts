import type { SpangraphError } from "../SpangraphError.ts";

export interface Metadatum {
  key: string;
  value: string;
}

export interface DocumentInput {
  id?: string | null;
  title?: string | null;
  text?: string | null;
  /** When it was written, in any spelling that `isoDate` takes. */
  date?: string | null;
  /** The name of what it is about, where the title does not say. */
  subject?: string | null;
  metadata?: readonly Metadatum[] | null;
  /** The offset at which each page starts, in UTF-16 code units. */
  pages?: readonly number[] | null;
}

export type Failure = Pick<SpangraphError, "code" | "message">;

/** A document, or why there is none. `place` is its file, and its line or row where a file holds many. */
export type Reading = { place: string; document: DocumentInput } | { place: string; error: Failure };
