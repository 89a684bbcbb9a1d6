// What puts public sets of single sentences in the terms of the default ontology. Each is only partly labelled.
import { join } from "node:path";
import { readTextFile } from "../../../documents/readTextFile.ts";
import type { DraftFact, End } from "../Draft.ts";

export const [P, O, L, D, M] = ["Person", "Organization", "Location", "Date", "Misc"];
export const readJson = async <T>(data: string, file: string): Promise<T> =>
  JSON.parse(await readTextFile(join(data, file)));
export const isName = (text: string) =>
  /[\p{Lu}\p{N}]/u.test(text) &&
  !/^(the|its?|he|his|she|her|i|my|we|our|they|their)$|^the \p{Ll}+( ?'s)?$|^the company/iu.test(
    text.replace(/^The (?=\p{Lu})(?!Company)/u, "A"),
  );

/** The relation, the types of the set's own two ends, and whether its direction is the reverse of ours. */
export type Mapping = Record<string, [relation: string, first: string, second: string, isReversed?: true]>;

export function mapped(
  [relation, firstType, secondType, isReversed]: Mapping[string],
  first: Omit<End, "type">,
  second: Omit<End, "type">,
): DraftFact {
  const ends = [
    { ...first, type: firstType },
    { ...second, type: secondType },
  ] as End[];
  if (isReversed) ends.reverse();
  return { subject: ends[0]!, relation, object: ends[1]! };
}
