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

export const overlap = (a: Span, b: Span) => a.start < b.end && b.start < a.end;
export const covers = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;
export const samePlace = (a: Span, b: Span) => a.start === b.start && a.end === b.end;

export function shiftSpan<T extends Span>(span: T, by: number): T {
  return { ...span, start: span.start + by, end: span.end + by };
}

/** The last of `starts`, which ascend, that is not after `offset`. −1 if there is none. */
export function indexAt(starts: readonly number[], offset: number): number {
  let [low, high] = [-1, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle]! <= offset) low = middle;
    else high = middle;
  }
  return low;
}
