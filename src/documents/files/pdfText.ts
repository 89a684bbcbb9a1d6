import { type Line, type Page, rowsOf } from "./pageLayout.ts";

/** The share of a page's height, at the top and at the bottom, in which headers and footers are looked for. */
const MARGIN = 0.12;
/** Left and right pages may have different ones, and so may chapters. */
const REPEATS = 3;
/** In font sizes: lines further apart than this are different paragraphs, unless the whole page is spaced so. */
const LINE_PITCH = 1.5;
const PAGE_NUMBER = /^(page |[-–] ?)?#( ?(of|\/) ?#| ?[-–])?$/;

/** Without page numbers, and without what stands at the same height in the margin of page after page. */
export function withoutRunningLines(pages: readonly Page[]): Page[] {
  const laidOut = pages.map(({ height, fragments }) => ({ height, fragments: rowsOf(fragments).flat() }));
  const inMargins = laidOut.flatMap(({ height, fragments }, page) =>
    fragments
      .filter(({ y }) => y < MARGIN * height || y > (1 - MARGIN) * height)
      .map((run) => ({ run, page, pattern: run.text.trim().toLowerCase().replace(/\d+/g, "#") })),
  );
  const needed = Math.max(2, Math.min(REPEATS, Math.ceil(pages.length / 2)));
  const groups = [
    ...Map.groupBy(inMargins, ({ run, pattern }) => `${Math.round(run.y / 4)} ${pattern}`).values(),
  ];
  const running = new Set(
    groups
      .filter(
        (same) => new Set(same.map(({ page }) => page)).size >= needed || PAGE_NUMBER.test(same[0]!.pattern),
      )
      .flatMap((same) => same.map(({ run }) => run)),
  );
  const kept = laidOut.map(({ height, fragments }) => ({
    height,
    fragments: fragments.filter((run) => !running.has(run)),
  }));
  // Pages that hold nothing else are forms or slides, and the repeated words are their content.
  return kept.some(({ fragments }) => fragments.length > 0) ? kept : laidOut;
}

function usualPitch(lines: readonly Line[]): number {
  const pitches = lines
    .slice(1)
    .map((line, index) => (line.y - lines[index]!.y) / line.size)
    .filter((pitch) => pitch > 0.8 && pitch < 2.5);
  return pitches.sort((a, b) => a - b)[Math.floor(pitches.length / 4)] ?? 0;
}

function continues(previous: Line, line: Line, isSameColumn: boolean, pitch: number): boolean {
  if (previous.isTableRow || line.isTableRow || Math.abs(previous.size - line.size) > 0.1 * line.size)
    return false;
  const hasEnded = /[.!?:。！？]["”’)]?$/.test(previous.text);
  if (!isSameColumn) return !hasEnded;
  if (line.y - previous.y > Math.max(LINE_PITCH, 1.15 * pitch) * line.size || /^[•▪]/.test(line.text))
    return false;
  const isShort =
    previous.right - previous.left < 0.6 * (line.right - line.left) && !/^\p{Ll}/u.test(line.text);
  return !isShort && !(hasEnded && line.left - previous.left > 0.8 * line.size);
}

/** Joins lines into paragraphs, across columns and pages, and mends the words that a hyphen broke. */
export function joinLines(pages: readonly Line[][]): { text: string; pages: number[] } {
  const hyphenated = new Set(
    pages.flat().flatMap(({ text }) => text.toLowerCase().match(/(?<!\p{L})\p{L}+-\p{L}+/gu) ?? []),
  );
  const parts: string[] = [];
  const starts: number[] = [];
  let length = 0;
  let previous: Line | undefined;
  for (const lines of pages) {
    const pitch = usualPitch(lines);
    if (lines.length === 0) starts.push(length);
    for (const [index, line] of lines.entries()) {
      let glue = previous ? "\n\n" : "";
      if (previous && continues(previous, line, index > 0 && line.y > previous.y, pitch)) {
        const [, head] = /(\p{L}{1,40})[-\u00ad‐]$/u.exec(previous.text.slice(-41)) ?? [];
        const [tail] = /^\p{Ll}+/u.exec(line.text) ?? [];
        if (head && tail && !hyphenated.has(`${head}-${tail}`.toLowerCase())) {
          parts.push(parts.pop()!.slice(0, -1));
          length--;
        }
        glue = head || /\p{sc=Han}$/u.test(previous.text) ? "" : " ";
      }
      if (index === 0) starts.push(length + glue.length);
      parts.push(glue + line.text);
      length += glue.length + line.text.length;
      previous = line;
    }
  }
  return { text: parts.join(""), pages: starts };
}
