import type { Span } from "./Span.ts";

/** Text is wrapped at a width in this range. Shorter lines are headings or items; longer ones are paragraphs. */
const WRAP_WIDTHS = { narrowest: 30, widest: 160 };
/** A line that, with the next word, would fill less of the width than this was ended on purpose. */
const FULL_LINE = 0.8;
const LIST_ITEM = /^\s*(?:[-*•–#>|]+|\d{1,3}[.)])\s/;

/** Stands between the cells of a table's row. */
export const CELL_BORDER = " | ";

interface Line extends Span {
  text: string;
}

function* blocks(text: string): Generator<Line[]> {
  let lines: Line[] = [];
  for (const { 1: line = "", index } of text.matchAll(/([^\r\n\f\u2028\u2029]*)(?:\r\n|[\s\S]|$)/g)) {
    if (/\S/.test(line)) {
      lines.push({ text: line, start: index, end: index + line.length });
    } else if (lines.length > 0) {
      yield lines;
      lines = [];
    }
  }
  if (lines.length > 0) yield lines;
}

function isWrapped(line: string, next: string, width: number): boolean {
  if (LIST_ITEM.test(next)) return false;
  if (/^\s*\p{Ll}/u.test(next)) return true;
  if (width < WRAP_WIDTHS.narrowest || width > WRAP_WIDTHS.widest) return false;
  return line.length + /^\s*\S*/.exec(next)![0].length >= FULL_LINE * width;
}

/** Paragraphs, headings and list items. A line break inside hard-wrapped prose does not end one. */
export function* paragraphs(text: string): Generator<Span> {
  for (const lines of blocks(text)) {
    const width = lines.reduce((widest, line) => Math.max(widest, line.text.length), 0);
    let start = lines[0]!.start;
    for (const [index, line] of lines.entries()) {
      const next = lines[index + 1];
      if (next && isWrapped(line.text, next.text, width)) continue;
      yield { start, end: line.end };
      if (next) start = next.start;
    }
  }
}
