// From words placed on a page to lines in reading order. Lengths are in points, and y grows downwards.
import { CELL_BORDER } from "../paragraphs.ts";

export interface Fragment {
  text: string;
  left: number;
  right: number;
  /** The baseline. */
  y: number;
  size: number;
}

export interface Page {
  height: number;
  fragments: Fragment[];
}

export interface Line extends Fragment {
  isTableRow: boolean;
}

/** In font sizes: a wider gap is a space, and a wider one still parts two columns or cells. */
const GAPS = { space: 0.15, border: 0.95 };
/** In characters. A column of prose has longer lines than this, and a table's cell seldom does. */
const PROSE_LENGTH = 24;

/** The fragments on each baseline, from the top, joined into runs wherever no wide gap parts them. */
export function rowsOf(fragments: readonly Fragment[]): Fragment[][] {
  const rows: Fragment[][] = [];
  for (const fragment of fragments.toSorted((a, b) => a.y - b.y)) {
    const first = rows.at(-1)?.[0];
    if (first && fragment.y - first.y < 0.45 * Math.max(first.size, fragment.size))
      rows.at(-1)!.push(fragment);
    else rows.push([fragment]);
  }
  return rows.map((row) => {
    const runs: Fragment[] = [];
    for (const fragment of row.sort((a, b) => a.left - b.left)) {
      const run = runs.at(-1);
      const gap = run ? (fragment.left - run.right) / fragment.size : Number.POSITIVE_INFINITY;
      if (!run || (gap > GAPS.border && !/^([•–-]|\d+[.)])$/.test(run.text))) runs.push({ ...fragment });
      else
        Object.assign(run, {
          text: run.text + (gap > GAPS.space ? " " : "") + fragment.text,
          right: fragment.right,
          size: Math.max(run.size, fragment.size),
        });
    }
    return runs;
  });
}

const isProse = ({ text }: Fragment) => text.length >= PROSE_LENGTH;

/** The left edge of a column that has prose on both sides, and that the fewest lines cross. */
function findGutter(runs: readonly Fragment[]): number | undefined {
  const prose = runs.filter(isProse);
  const gutters = Array.from(new Set(prose.map(({ left }) => Math.floor(left) - 1)), (x) => {
    const [before, after] = [prose.filter(({ right }) => right <= x), prose.filter(({ left }) => left >= x)];
    const [top, bottom] = [Math.min(...after.map(({ y }) => y)), Math.max(...after.map(({ y }) => y))];
    const isBeside = before.some(({ y, size }) => y > top - size && y < bottom + size);
    return { x, isBeside, crossing: runs.filter(({ left, right }) => left < x && right > x).length };
  });
  return gutters.filter(({ isBeside }) => isBeside).sort((a, b) => a.crossing - b.crossing)[0]?.x;
}

function toLine(row: readonly Fragment[]): Line {
  // Justification can stretch a space as wide as a border, but a table's cells are short.
  const isTableRow =
    row.length > 1 && !row.every(({ text }) => /^\p{Ll}/u.test(text.trim()) || text === row[0]!.text);
  const text = row.map((run) => run.text.trim()).join(isTableRow ? CELL_BORDER : " ");
  return { ...row[0]!, right: row.at(-1)!.right, text, isTableRow };
}

function orderRows(rows: readonly Fragment[][]): Line[] {
  const gutter = findGutter(rows.flat());
  if (gutter === undefined) return rows.map(toLine);
  const lines: Line[] = [];
  let band: Fragment[][] = [];
  function readBand(): void {
    for (const isLeft of [true, false]) {
      lines.push(
        ...orderRows(
          band
            .map((row) => row.filter(({ left }) => left < gutter! === isLeft))
            .filter((row) => row.length > 0),
        ),
      );
    }
    band = [];
  }
  // A heading or a table across the columns ends them, and they start again below it.
  for (const row of rows) {
    const isWideTable =
      row.length > 2 && !row.some(isProse) && row[0]!.left < gutter && row.at(-1)!.left >= gutter;
    if (isWideTable || row.some(({ left, right }) => left < gutter && right > gutter)) {
      readBand();
      lines.push(toLine(row));
    } else {
      band.push(row);
    }
  }
  readBand();
  return lines;
}

export const readingOrder = ({ fragments }: Page): Line[] => orderRows(rowsOf(fragments));
