import { join } from "node:path";
import { readTextFile } from "../../../documents/readTextFile.ts";
import { jsonLines } from "../../../parseJson.ts";
import type { LabelledDocument } from "../../LabelledDocument.ts";
import { DEFAULT_TYPES } from "../../wikidataRelations.ts";
import { fromFacts } from "../Draft.ts";
import type { Names } from "../names.ts";

import { D, isName, L, type Mapping, mapped, O, P } from "./mapping.ts";

export const KNOWLEDGE_NET: Mapping = {
  CEO: ["CHIEF_EXECUTIVE_OFFICER", O, P],
  FOUNDED_BY: ["FOUNDED_BY", O, P],
  HEADQUARTERS: ["HEADQUARTERS_LOCATION", O, L],
  SUBSIDIARY_OF: ["PARENT_ORGANIZATION", O, O],
  EMPLOYEE_OR_MEMBER_OF: ["EMPLOYER", P, O],
  DATE_FOUNDED: ["INCEPTION", O, D],
  EDUCATED_AT: ["EDUCATED_AT", P, O],
  SPOUSE: ["SPOUSE", P, P],
  CHILD_OF: ["CHILD", P, P, true],
  PLACE_OF_BIRTH: ["PLACE_OF_BIRTH", P, L],
  PLACE_OF_RESIDENCE: ["RESIDENCE", P, L],
  NATIONALITY: ["COUNTRY_OF_CITIZENSHIP", P, L],
  DATE_OF_BIRTH: ["DATE_OF_BIRTH", P, D],
  DATE_OF_DEATH: ["DATE_OF_DEATH", P, D],
  POLITICAL_AFFILIATION: ["MEMBER_OF_POLITICAL_PARTY", P, O],
};

type Role = "subject" | "object";
export interface Passage {
  fold: number;
  passageText: string;
  exhaustivelyAnnotatedProperties: string[];
  facts: ({ property: string } & Record<`${Role}${"Start" | "End"}`, number> &
    Record<`${Role}Text`, string>)[];
}
export const KNOWLEDGE_NET_TEST_FOLD = 4;
export const isNamed = (fact: Passage["facts"][number]) =>
  isName(fact.subjectText) && isName(fact.objectText);

export async function readPassages(data: string): Promise<Passage[]> {
  const text = await readTextFile(join(data, "knowledgenet/train_passages.jsonl.gz"));
  return Array.from(jsonLines(text), ({ json }) => JSON.parse(json));
}

/** A pronoun whose fact is not also labelled on a name stands for the document's subject, which gets an invented one. */
export async function knowledgeNet(data: string, names: Names): Promise<LabelledDocument[]> {
  const passages = (await readPassages(data)).filter(({ fold }) => fold !== KNOWLEDGE_NET_TEST_FOLD);
  return passages.map(({ passageText, facts, exhaustivelyAnnotatedProperties }) => {
    let leadType: string | undefined;
    const drafts = facts.flatMap((fact) => {
      const mapping = KNOWLEDGE_NET[fact.property]!;
      const [subject, object] = (["subject", "object"] as const).map((role, index) => {
        if (isName(fact[`${role}Text`])) return { start: fact[`${role}Start`], end: fact[`${role}End`] };
        const type = mapping[1 + index] as string;
        const isFree = !facts.some((other) => other.property === fact.property && isNamed(other));
        if (
          !isFree ||
          !/^(s?he|his|her|its?|we|our|I|my)$/i.test(fact[`${role}Text`]) ||
          (leadType ?? type) !== type
        )
          return undefined;
        leadType = type;
        return { lead: names(type) };
      });
      return subject && object && ("start" in subject || "start" in object)
        ? [mapped(mapping, subject, object)]
        : [];
    });
    const complete = exhaustivelyAnnotatedProperties.map((property) => KNOWLEDGE_NET[property]![0]);
    return fromFacts(passageText, drafts, complete, DEFAULT_TYPES);
  });
}
