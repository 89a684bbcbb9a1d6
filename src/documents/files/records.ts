// Rows of a table, and objects of a JSON file, as documents.
import { SpangraphError } from "../../SpangraphError.ts";
import type { Reading } from "../DocumentInput.ts";
import { type DateOrder, dateOrderOf, isoDate } from "../isoDate.ts";

/** The column or field for each part of a document, where its name is not a usual one. */
export interface TableOptions {
  textColumn?: string | null;
  idColumn?: string | null;
  titleColumn?: string | null;
  dateColumn?: string | null;
  dateOrder?: DateOrder | null;
}

export interface Row {
  place: string;
  /** By column. Empty cells are left out. */
  cells: Map<string, string>;
}

/** The likeliest first. */
const USUAL_NAMES = {
  text: "text fulltext content body article passage abstract description message summary review comment notes",
  id: "id documentid docid uid",
  title: "title headline heading name",
  date: "date published publishedat publicationdate datepublished createdat created timestamp",
  subject: "subject",
};
type Part = keyof typeof USUAL_NAMES;
/** A column with no usual name is the text if it alone has this many words a cell. */
const PROSE_WORDS = 5;

const comparable = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export function findColumn(
  columns: readonly string[],
  part: Part,
  options: TableOptions,
): string | undefined {
  const named = part === "subject" ? undefined : options[`${part}Column`];
  const wanted = named ? [comparable(named)] : USUAL_NAMES[part].split(" ");
  return wanted.flatMap((name) => columns.filter((column) => comparable(column) === name))[0];
}

function proseColumn(columns: readonly string[], rows: readonly Row[]): string | undefined {
  const sample = rows.slice(0, 200);
  const wordsIn = (column: string) =>
    sample.reduce((total, { cells }) => total + (cells.get(column)?.split(/\s+/).length ?? 0), 0);
  const prose = columns.filter((column) => wordsIn(column) >= PROSE_WORDS * sample.length);
  return prose.length === 1 ? prose[0] : undefined;
}

function chooseColumns(
  file: string,
  columns: readonly string[],
  rows: readonly Row[],
  options: TableOptions,
) {
  function choose(part: Part): string | undefined {
    const named = part === "subject" ? undefined : options[`${part}Column`];
    const column =
      findColumn(columns, part, options) ??
      (part === "text" && !named ? proseColumn(columns, rows) : undefined);
    if (column !== undefined || (!named && part !== "text")) return column;
    const listed = columns
      .slice(0, 30)
      .map((name) => JSON.stringify(name.slice(0, 40)))
      .join(", ");
    const problem = named
      ? `has no column ${JSON.stringify(named)}`
      : "does not show which column holds the text";
    throw new SpangraphError(
      "COLUMN_NOT_FOUND",
      `${file} ${problem}; name one of ${listed} with --${part}-column, or ${part}Column in the API.`,
    );
  }
  return {
    text: choose("text"),
    id: choose("id"),
    title: choose("title"),
    date: choose("date"),
    subject: choose("subject"),
  };
}

/** A document for each row. Columns that are none of its parts become its metadata. */
export function rowDocuments(
  file: string,
  columns: readonly string[],
  rows: readonly Row[],
  options: TableOptions,
): Reading[] {
  if (rows.length === 0) return [];
  const chosen = chooseColumns(file, columns, rows, options);
  const used = Object.values(chosen);
  const orders = new Set(rows.flatMap(({ cells }) => dateOrderOf(cells.get(chosen.date!) ?? "") ?? []));
  const order = options.dateOrder ?? (orders.size === 1 ? [...orders][0] : undefined);

  return rows.map(({ place, cells }): Reading => {
    const [id, title, date, subject] = [chosen.id, chosen.title, chosen.date, chosen.subject].map((column) =>
      cells.get(column!)?.trim(),
    );
    const metadata = [...cells]
      .filter(([key]) => !used.includes(key))
      .map(([key, value]) => ({ key, value: value.trim() }));
    const text = cells.get(chosen.text!);
    if (text === undefined)
      return {
        place,
        error: {
          code: "EMPTY_TEXT",
          message: `${place} has nothing under ${JSON.stringify(chosen.text)}; give it some text or remove it.`,
        },
      };
    const iso = date && isoDate(date, order);
    if (date && !iso) {
      const remedy = isoDate(date, "dmy")
        ? "could have its day or its month first; set --date-order, or dateOrder in the API"
        : "is not a date; write it as 2024-01-31";
      return {
        place,
        error: {
          code: "DATE_INVALID",
          message: `${place}: ${JSON.stringify(date.slice(0, 100))} ${remedy}.`,
        },
      };
    }
    return {
      place,
      document: { id, title, text, date: iso, subject, ...(metadata.length > 0 && { metadata }) },
    };
  });
}
