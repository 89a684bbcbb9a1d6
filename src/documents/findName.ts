import { fold } from "./fold.ts";
import { type Span, samePlace } from "./Span.ts";
import { words } from "./words.ts";

/**
 * Makes a function that finds every place where a name stands as whole words, whatever the spaces between
 * them. If it stands nowhere as spelt, letter case and accents are ignored.
 */
export function nameFinder(text: string): (name: string) => Span[] {
  const all = [...words(text)];
  function find(name: string, spell: (word: string) => string): Span[] {
    const wanted = Array.from(words(name), (word) => spell(word.text));
    const spelt = all.map((word) => spell(word.text));
    return all.flatMap(({ start }, first) =>
      wanted.length > 0 && wanted.every((word, index) => spelt[first + index] === word)
        ? [{ start, end: all[first + wanted.length - 1]!.end }]
        : [],
    );
  }
  return (name) => {
    const exact = find(name, String);
    return exact.length > 0 ? exact : find(name, fold);
  };
}

/** Of two lists of places, the two different ones that lie closest together. */
export function nearestPair<T extends Span>(
  subjects: readonly T[],
  objects: readonly T[],
): [T, T] | undefined {
  const places = [subjects, objects]
    .flatMap((spans, side) => spans.map((span) => ({ span, side })))
    .sort((a, b) => a.span.start - b.span.start);
  const latest: (T | undefined)[] = [];
  let best: { pair: [T, T]; gap: number } | undefined;
  for (const { span, side } of places) {
    const other = latest[1 - side];
    if (other && samePlace(other, span)) continue;
    latest[side] = span;
    if (!other) continue;
    // A name inside the other is a last resort.
    const gap = span.start < other.end ? Number.MAX_SAFE_INTEGER : span.start - other.end;
    if (!best || gap < best.gap) best = { pair: side === 0 ? [span, other] : [other, span], gap };
  }
  return best?.pair;
}
