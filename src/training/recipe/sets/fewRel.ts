import { joinTokens } from "../../formats/joinTokens.ts";
import { WIKIDATA_RELATIONS, wikidataFact } from "../../wikidataRelations.ts";

import { readJson } from "./mapping.ts";

type FewRelEnd = [name: string, id: string, places: number[][]];

/** FewRel has no types, so each sentence comes with a fact between bare spans. */
export async function fewRel(
  data: string,
  perRelation: number,
): Promise<{ text: string; fact: ReturnType<typeof wikidataFact<{ start: number; end: number }>> }[]> {
  const byProperty = await readJson<Record<string, { tokens: string[]; h: FewRelEnd; t: FewRelEnd }[]>>(
    data,
    "fewrel/fewrel_wiki_merged.json.gz",
  );
  return Object.entries(byProperty).flatMap(([property, records]) =>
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
