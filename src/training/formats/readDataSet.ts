import { readTextFile } from "../../documents/readTextFile.ts";
import { SpangraphError } from "../../SpangraphError.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { docred } from "./docred.ts";

const READERS = { docred };
export type Format = keyof typeof READERS;
export const FORMATS = Object.keys(READERS) as Format[];

export async function readDataSet(format: Format, path: string): Promise<LabelledDocument[]> {
  const documents = READERS[format](await readTextFile(path), path);
  if (documents.length === 0)
    throw new SpangraphError("DATA_SET_EMPTY", `${path} holds no ${format} records.`);
  return documents;
}
