import Papa from "papaparse";
import { SpangraphError } from "../../SpangraphError.ts";
import type { Reading } from "../DocumentInput.ts";
import { findColumn, type Row, rowDocuments, type TableOptions } from "./records.ts";

const SEPARATORS = [",", ";", "\t", "|"];
/** A title, notes and empty rows may come before the header. */
const ROWS_BEFORE_HEADER = 30;

const filled = (row: readonly string[]) => row.filter((cell) => cell.trim() !== "").length;

/** The first row that names the text's column or, failing that, the first that is as wide as any. */
function findHeader(grid: readonly string[][], options: TableOptions): number {
  const top = grid.slice(0, ROWS_BEFORE_HEADER);
  const widest = Math.max(1, ...top.map(filled));
  const namesText = (row: string[]) => findColumn(row, "text", options) !== undefined;
  const named = [top.findIndex((row) => namesText(row) && filled(row) > 1), top.findIndex(namesText)].find(
    (index) => index >= 0,
  );
  return named ?? top.findIndex((row) => filled(row) === widest);
}

function gridDocuments(file: string, grid: readonly string[][], options: TableOptions): Reading[] {
  const header = findHeader(grid, options);
  if (header < 0) return [];
  const names = grid[header]!.map((name, index) => name.trim() || `column ${index + 1}`);
  const columns = names.map((name, index) => (names.indexOf(name) === index ? name : `${name} ${index + 1}`));
  const rows: Row[] = [];
  const failures: Reading[] = [];
  for (const [index, row] of grid.entries()) {
    if (index <= header || filled(row) === 0 || row.join() === grid[header]!.join()) continue;
    const place = `${file}, row ${index + 1}`;
    if (filled(row.slice(columns.length)) > 0) {
      const message = `${place} has ${row.length} cells under ${columns.length} columns; put quotes around a cell that holds the separator.`;
      failures.push({ place, error: { code: "RECORD_INVALID", message } });
    } else {
      rows.push({
        place,
        cells: new Map(
          row.flatMap((cell, column) => (cell.trim() ? [[columns[column]!, cell.trim()] as const] : [])),
        ),
      });
    }
  }
  return [...rowDocuments(file, columns, rows, options), ...failures];
}

/** The separator that gives a header which names the text, and then the most columns. Prose is full of commas. */
function findSeparator(text: string, options: TableOptions): string {
  const trials = SEPARATORS.map((delimiter) => {
    const grid = Papa.parse<string[]>(text, { delimiter, preview: 2 * ROWS_BEFORE_HEADER }).data;
    const index = findHeader(grid, options);
    const header = grid[index] ?? [];
    const matching = grid.slice(index).filter((row) => row.length === header.length && row.length > 1).length;
    const isNamed = findColumn(header, "text", options) !== undefined;
    return { delimiter, width: header.length, score: isNamed ? 1000 + header.length : matching };
  });
  const best = trials.reduce((a, b) => (b.score > a.score ? b : a));
  return best.width > 1 ? best.delimiter : "\u001f";
}

export function csvDocuments(file: string, content: string, options: TableOptions): Reading[] {
  const text = content.replace(/\r\n?/g, "\n");
  const delimiter = findSeparator(text, options);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  const broken = errors.find(({ type }) => type === "Quotes");
  if (!broken) return gridDocuments(file, data, options);
  // Tab-separated files are often written with no quoting at all.
  if (delimiter === "\t")
    return gridDocuments(
      file,
      text.split("\n").map((line) => line.split("\t")),
      options,
    );
  throw new SpangraphError(
    "FILE_CORRUPT",
    `${file}, row ${broken.row! + 1}: a quoted cell is not closed; double each quote inside a cell.`,
  );
}

/** Every sheet that has a column of text. */
export async function xlsxDocuments(file: string, bytes: Buffer, options: TableOptions): Promise<Reading[]> {
  const { default: readWorkbook } = await import("read-excel-file/node");
  const sheets = await readWorkbook(bytes, { trim: false });
  const asText = (cell: unknown) =>
    cell instanceof Date ? cell.toISOString().replace("T00:00:00.000Z", "") : String(cell ?? "");
  const refusals: unknown[] = [];
  const readings = sheets.flatMap(({ sheet, data }) => {
    try {
      return gridDocuments(
        sheets.length > 1 ? `${file}, sheet ${JSON.stringify(sheet)}` : file,
        data.map((row) => row.map(asText)),
        options,
      );
    } catch (error) {
      refusals.push(error);
      return [];
    }
  });
  if (readings.length === 0 && refusals.length > 0) throw refusals[0];
  return readings;
}
