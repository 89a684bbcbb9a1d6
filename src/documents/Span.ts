/** A stretch of a text, in UTF-16 code units, end exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** A key that is equal for equal spans. */
export const placeOf = ({ start, end }: Span) => `${start}-${end}`;

/** Without the white space at its edges. */
export function trimSpan(text: string, { start, end }: Span): Span {
  const covered = text.slice(start, end);
  return { start: end - covered.trimStart().length, end: start + covered.trimEnd().length };
}
