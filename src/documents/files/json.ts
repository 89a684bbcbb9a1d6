import { z } from "zod";
import { jsonLines, parseJson, validate } from "../../parseJson.ts";
import { SpangraphError } from "../../SpangraphError.ts";
import type { Reading } from "../DocumentInput.ts";
import { type Row, rowDocuments, type TableOptions } from "./records.ts";

const Fields = z.record(z.string(), z.unknown());
const MetadataList = z.array(z.object({ key: z.string(), value: z.unknown() }));

function toRow(place: string, value: unknown): Row {
  const { metadata, ...fields } = validate(
    Fields,
    typeof value === "string" ? { text: value } : value,
    "RECORD_INVALID",
    place,
  );
  const nested =
    MetadataList.safeParse(metadata).data?.map(({ key, value }) => [key, value] as const) ??
    Object.entries(Fields.safeParse(metadata).data ?? { metadata });
  const entries = [
    ...nested.map(([key, each]) => [key in fields ? `metadata.${key}` : key, each] as const),
    ...Object.entries(fields),
  ];
  const cells = entries.flatMap(([key, each]) =>
    each == null || (each === "" && key !== "text")
      ? []
      : [[key, typeof each === "string" ? each : JSON.stringify(each)] as const],
  );
  return { place, cells: new Map(cells) };
}

/** Keeps the order of the file, so that a failure stands where its record did. */
function recordDocuments(
  file: string,
  records: { place: string; read(): unknown }[],
  options: TableOptions,
): Reading[] {
  const parsed = records.map(({ place, read }): Row | Reading => {
    try {
      return toRow(place, read());
    } catch (error) {
      if (!(error instanceof SpangraphError)) throw error;
      return { place, error: { code: error.code, message: error.message } };
    }
  });
  const rows = parsed.filter((each) => "cells" in each);
  const documents = rowDocuments(
    file,
    [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))],
    rows,
    options,
  ).values();
  return parsed.map((each) => ("cells" in each ? documents.next().value! : each));
}

function jsonLinesDocuments(file: string, text: string, options: TableOptions): Reading[] {
  const records = Array.from(jsonLines(text), ({ json, line }) => {
    const place = `${file}:${line}`;
    return { place, read: () => parseJson(z.unknown(), json, "RECORD_INVALID", place) };
  });
  return recordDocuments(file, records, options);
}

/** A list of records, an object that holds one such list, one record, or one record a line. */
export function jsonDocuments(
  file: string,
  text: string,
  options: TableOptions,
  isNamedLines: boolean,
): Reading[] {
  const isLines = isNamedLines ? !text.trimStart().startsWith("[") : /^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text);
  if (isLines) return jsonLinesDocuments(file, text, options);
  const value = parseJson(z.unknown(), text, "FILE_CORRUPT", file);
  const fields = Fields.safeParse(value).data ?? {};
  const lists = Object.entries(fields).filter(
    ([key, each]) => key !== "metadata" && z.array(Fields).min(1).safeParse(each).success,
  );
  const list = Array.isArray(value)
    ? value
    : lists.length === 1 && !("text" in fields)
      ? (lists[0]![1] as unknown[])
      : [value];
  return recordDocuments(
    file,
    list.map((record, index) => ({ place: `${file}, record ${index + 1}`, read: () => record })),
    options,
  );
}
