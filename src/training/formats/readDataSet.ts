import { isBlank } from "../../documents/checkText.ts";
import { readTextFile } from "../../documents/readTextFile.ts";
import { SpangraphError } from "../../SpangraphError.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { brat, bratDocument } from "./brat.ts";
import { docred } from "./docred.ts";
import { labelStudio } from "./labelStudio.ts";
import { duie, nyt, triples } from "./named.ts";
import { semeval } from "./semeval.ts";
import { spangraph } from "./spangraph.ts";
import { conll04, spert } from "./tokenised.ts";

const PARSERS = {
  spangraph,
  docred,
  nyt,
  triples,
  duie,
  semeval,
  conll04,
  spert,
  "label-studio": labelStudio,
};
export type Format = keyof typeof PARSERS | "brat";
export const FORMATS = [...Object.keys(PARSERS), "brat"] as Format[];

export interface DataFilter {
  /** Facts with these relations are left out. */
  skipRelation?: string[];
  /** Documents with a longer text, or a longer mention, are left out. In characters. */
  maxTextLength?: number;
  maxMentionLength?: number;
}

export interface DataFile {
  name: string;
  content: string;
}

export async function readDataSet(
  format: Format,
  path: string,
  filter: DataFilter = {},
): Promise<LabelledDocument[]> {
  return select(
    format === "brat" ? await brat(path) : PARSERS[format](await readTextFile(path), path),
    format,
    path,
    filter,
  );
}

/** The same, from files that are already in memory. */
export function parseDataSet(format: Format, files: readonly DataFile[]): LabelledDocument[] {
  const documents = files.flatMap(({ name, content }) => {
    if (format !== "brat") return PARSERS[format](content.replace(/^\ufeff/, ""), name);
    if (!name.endsWith(".ann")) return [];
    const text = files.find((file) => file.name === name.replace(/ann$/, "txt"));
    if (text) return [bratDocument(text.content, content, name)];
    throw new SpangraphError("FILE_UNREADABLE", `${name} has no .txt of the same name; send both.`);
  });
  return select(documents, format, files[0]?.name ?? "The list of files", {});
}

function select(
  all: LabelledDocument[],
  format: Format,
  path: string,
  filter: DataFilter,
): LabelledDocument[] {
  const {
    skipRelation = [],
    maxTextLength = Number.POSITIVE_INFINITY,
    maxMentionLength = Number.POSITIVE_INFINITY,
  } = filter;
  const fits = (text: string, limit: number) => text.length <= limit || [...text].length <= limit;
  const documents = all
    .filter(({ text, entities }) => !isBlank(text) || entities.length > 0)
    .filter(({ text }) => fits(text, maxTextLength))
    .filter(({ text, entities }) =>
      entities.every(({ mentions }) =>
        mentions.every(({ start, end }) => fits(text.slice(start, end), maxMentionLength)),
      ),
    )
    .map((document) => ({
      ...document,
      facts: document.facts.filter(({ relation }) => !skipRelation.includes(relation)),
    }));
  if (documents.length === 0)
    throw new SpangraphError(
      "DATA_SET_EMPTY",
      `${path} holds no ${format} records, or none within the length limits.`,
    );
  return documents;
}
