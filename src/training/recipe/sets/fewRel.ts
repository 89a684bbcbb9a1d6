import { type Random, shuffled } from "../../../tensor/random.ts";
import { joinTokens } from "../../formats/joinTokens.ts";
import { WIKIDATA_RELATIONS, wikidataFact } from "../../wikidataRelations.ts";

import { readJson } from "./mapping.ts";

type FewRelEnd = [name: string, id: string, places: number[][]];

const readRecords = (data: string) =>
  readJson<Record<string, { tokens: string[]; h: FewRelEnd; t: FewRelEnd }[]>>(
    data,
    "fewrel/fewrel_wiki_merged.json.gz",
  );

/** All the sentences, without their labels, in runs of `length` that have nothing to do with each other. */
export async function fewRelPassages(data: string, length: number, random: Random): Promise<string[]> {
  const records = Object.values(await readRecords(data)).flat();
  const sentences = shuffled([...new Set(records.map(({ tokens }) => joinTokens(tokens).text))], random);
  return Array.from({ length: Math.ceil(sentences.length / length) }, (_, index) =>
    sentences.slice(index * length, (index + 1) * length).join(" "),
  );
}

/** FewRel has no types, so each sentence comes with a fact between bare spans. */
export async function fewRel(
  data: string,
  perRelation: number,
): Promise<{ text: string; fact: ReturnType<typeof wikidataFact<{ start: number; end: number }>> }[]> {
  return Object.entries(await readRecords(data)).flatMap(([property, records]) =>
    records.slice(0, perRelation).flatMap(({ tokens, h, t }) => {
      const { text, place } = joinTokens(tokens);
      const [subject, object] = [h, t].map(([, , [positions = []]]) =>
        place(positions[0]!, positions.at(-1)! + 1),
      );
      const fact = subject && object && wikidataFact(subject, property, object);
      return fact && WIKIDATA_RELATIONS.some(({ name }) => name === fact.relation) ? [{ text, fact }] : [];
    }),
  );
}
