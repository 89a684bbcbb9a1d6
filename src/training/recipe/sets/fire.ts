import { joinTokens } from "../../formats/joinTokens.ts";
import type { LabelledDocument } from "../../LabelledDocument.ts";
import { DEFAULT_TYPES } from "../../wikidataRelations.ts";
import { fromFacts } from "../Draft.ts";

import { isName, M, type Mapping, mapped, O, P, readJson } from "./mapping.ts";

const FIRE: Mapping = {
  "ActionBuy Company Company": ["ACQUIRED_BY", O, O, true],
  "Subsidiaryof Company Company": ["PARENT_ORGANIZATION", O, O],
  "Employeeof Person Company": ["EMPLOYER", P, O],
  "Productof Product Company": ["PRODUCT_OR_MATERIAL_PRODUCED", M, O, true],
};

interface FireRecord {
  tokens: string[];
  entities: { type: string; text: string; start: number; end: number }[];
  relations: { type: string; head: number; tail: number }[];
}

export async function fire(data: string): Promise<LabelledDocument[]> {
  const records = [
    ...(await readJson<FireRecord[]>(data, "fire/fire_train.json.gz")),
    ...(await readJson<FireRecord[]>(data, "fire/fire_dev.json")),
  ];
  return records.flatMap(({ tokens, entities, relations }) => {
    const { text, place } = joinTokens(tokens);
    const isChief = (person: number) =>
      relations.some(
        ({ type, head, tail }) =>
          type === "Designation" && head === person && /\bCEO\b|chief executive/i.test(entities[tail]!.text),
      );
    const drafts = relations.flatMap(({ type, head, tail }) => {
      const pair = [entities[head]!, entities[tail]!];
      const mapping = FIRE[`${type} ${pair[0]!.type} ${pair[1]!.type}`];
      const [first, second] = pair.map((end) =>
        /^\p{Lu}/u.test(end.text) && isName(end.text) ? place(end.start, end.end) : undefined,
      );
      if (!mapping || !first || !second) return [];
      const chief =
        type === "Employeeof" && isChief(head)
          ? [mapped(["CHIEF_EXECUTIVE_OFFICER", P, O, true], first, second)]
          : [];
      return [mapped(mapping, first, second), ...chief];
    });
    const companies = entities.filter(({ type }) => type === "Company").length;
    return drafts.length > 0 || companies > 1
      ? [fromFacts(text, drafts, ["ACQUIRED_BY", "EMPLOYER", "PARENT_ORGANIZATION"], DEFAULT_TYPES)]
      : [];
  });
}
