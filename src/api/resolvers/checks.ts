import type { DocumentFilter } from "../../graph/queries/documentFilter.ts";
import { checkDate } from "../../jobs/admitDocuments.ts";
import { SpangraphError } from "../../SpangraphError.ts";
import type { DocumentFilter as FilterInput } from "../resolverTypes.generated.ts";

const MAX_SEARCH_LENGTH = 300;

export function checkLength(name: string, length: number, limit: number, remedy: string): void {
  if (length > limit)
    throw new SpangraphError(
      "TEXT_TOO_LONG",
      `${name} has ${length} characters and the limit is ${limit}; ${remedy}.`,
    );
}

export function checkSearch(search: string): string {
  checkLength("search", search.length, MAX_SEARCH_LENGTH, "search for a few words");
  return search;
}

export function checkConfidence<Arguments extends { minConfidence?: number | null }>(
  args: Arguments,
): Arguments {
  const confidence = args.minConfidence ?? 0;
  if (confidence >= 0 && confidence <= 1) return args;
  throw new SpangraphError("CONFIDENCE_INVALID", `minConfidence is ${confidence}; it must be from 0 to 1.`);
}

export function checkRange(
  name: string,
  value: number | null | undefined,
  least: number,
  most: number,
): number {
  if (value != null && value >= least && value <= most) return value;
  throw new SpangraphError("ARGUMENT_INVALID", `${name} is ${value}; it must be from ${least} to ${most}.`);
}

export function checkFilter(filter: FilterInput | null | undefined): DocumentFilter {
  const { id, from, to, metadata } = filter ?? {};
  return {
    documentId: id,
    metadata,
    from: from == null ? null : checkDate(from, "from"),
    to: to == null ? null : checkDate(to, "to"),
  };
}

/** SMHS_PAPER in GraphQL is smhs-paper elsewhere. */
export const fromEnum = <Name extends string>(value: string) => value.toLowerCase().replace("_", "-") as Name;
