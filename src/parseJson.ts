import { z } from "zod";
import { SpangraphError } from "./SpangraphError.ts";

/** Checks a value against a schema. `place` says where it came from, such as a file and line. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, code: string, place: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  throw new SpangraphError(
    code,
    `${place}: ${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ""}${message}.`,
  );
}

export function parseJson<T>(schema: z.ZodType<T>, text: string, code: string, place: string): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new SpangraphError(code, `${place}: not valid JSON (${(cause as Error).message}).`, { cause });
  }
  return validate(schema, value, code, place);
}

/** The lines that are not blank, each with its number. */
export function* jsonLines(text: string): Generator<{ json: string; line: number }> {
  for (const [index, json] of text.split(/\r\n?|\n/).entries()) {
    if (json.trim()) yield { json, line: index + 1 };
  }
}
