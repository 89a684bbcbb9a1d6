import type { z } from "zod";
import { jsonLines, parseJson } from "../../parseJson.ts";
import { SpangraphError } from "../../SpangraphError.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";

export const RECORD_INVALID = "RECORD_INVALID";

/** Refuses the record being read, and says why. */
export type Refuse = (reason: string) => never;

export function refusal(place: string): Refuse {
  return (reason) => {
    throw new SpangraphError(RECORD_INVALID, `${place}: ${reason}.`);
  };
}

/** The text and first line of each element of a JSON array. Only brackets are matched here; JSON.parse checks the rest. */
function* arrayElements(text: string, path: string): Generator<{ json: string; line: number }> {
  let [depth, line, start, startLine] = [0, 1, 0, 1];
  for (const { 0: token, index } of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[^\s,]|\n/g)) {
    if (token === "\n") {
      line++;
    } else if (token === "}" || token === "]") {
      if (--depth === 1) yield { json: text.slice(start, index + 1), line: startLine };
    } else if (depth === 1 && token === "{") {
      [depth, start, startLine] = [2, index, line];
    } else if (depth > 1 ? token === "{" || token === "[" : depth === 0 && token === "[") {
      depth++;
    } else if (depth <= 1) {
      refusal(`${path}:${line}`)(`expected a record in braces but found ${token.slice(0, 20)}`);
    }
  }
  if (depth > 0) refusal(`${path}:${startLine}`)("the file ends before its brackets close");
}

/** Makes the reader of a format whose file is a JSON array of records, or one record a line. */
export function jsonFormat<T>(
  schema: z.ZodType<T>,
  convert: (record: T, refuse: Refuse) => LabelledDocument,
) {
  return (text: string, path: string): LabelledDocument[] => {
    const records = text.trimStart().startsWith("[") ? arrayElements(text, path) : jsonLines(text);
    return Array.from(records, ({ json, line }, index) => {
      const place = `${path}:${line} (record ${index + 1})`;
      const refuse = refusal(place);
      const document = convert(parseJson(schema, json, RECORD_INVALID, place), refuse);
      for (const end of document.facts.flatMap(({ subject, object }) => [subject, object])) {
        if (!document.entities[end])
          refuse(`a fact refers to entity ${end}, but there are only ${document.entities.length}`);
      }
      return document;
    });
  };
}
