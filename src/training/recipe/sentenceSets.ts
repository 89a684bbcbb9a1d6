// Public sets of single sentences, put in the terms of the default ontology. Each is only partly labelled.
import { join } from "node:path";
import { readTextFile } from "../../documents/readTextFile.ts";
import { jsonLines } from "../../parseJson.ts";
import { joinTokens } from "../formats/joinTokens.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { DEFAULT_TYPES, WIKIDATA_RELATIONS, wikidataFact } from "../wikidataRelations.ts";
import { type DraftFact, type End, fromFacts } from "./Draft.ts";
import type { Names } from "./names.ts";

const [P, O, L, D, M] = ["Person", "Organization", "Location", "Date", "Misc"];
const readJson = async <T>(data: string, file: string): Promise<T> =>
  JSON.parse(await readTextFile(join(data, file)));
const isName = (text: string) =>
  /[\p{Lu}\p{N}]/u.test(text) &&
  !/^(the|its?|he|his|she|her|i|my|we|our|they|their)$|^the \p{Ll}+( ?'s)?$|^the company/iu.test(
    text.replace(/^The (?=\p{Lu})(?!Company)/u, "A"),
  );

/** The relation, the types of the set's own two ends, and whether its direction is the reverse of ours. */
type Mapping = Record<string, [relation: string, first: string, second: string, isReversed?: true]>;

function mapped(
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

const CORE: Mapping = {
  acquired_by: ["ACQUIRED_BY", O, O],
  competitor_of: ["COMPETITOR_OF", O, O],
  subsidiary_of: ["PARENT_ORGANIZATION", O, O],
  shareholder_of: ["OWNED_BY", O, O, true],
  brand_of: ["OWNED_BY", O, O],
  product_or_service_of: ["PRODUCT_OR_MATERIAL_PRODUCED", M, O, true],
};
/** What two companies are not, if CORE gives them a relation that we lack. */
const BETWEEN_COMPANIES = ["ACQUIRED_BY", "COMPETITOR_OF", "PARENT_ORGANIZATION", "OWNED_BY"];

type Side = "e1" | "e2";
export type CoreRecord = { relation: string; invert_relation: number; context: string[] } & Record<
  `${Side}_${"start" | "end"}`,
  number
> &
  Record<`${Side}_name`, string>;

/** The text of a record, and its two ends in the order of its relation. One that is not a name is the lead. */
export function corePair(record: CoreRecord) {
  const { text, place } = joinTokens(record.context);
  const ends = (["e1", "e2"] as const).map((side) => {
    const span = place(record[`${side}_start`], record[`${side}_end`] + 1)!;
    const isSubject = side === "e1" && !isName(text.slice(span.start, span.end));
    return isSubject ? { lead: record.e1_name.replace(/ \(.*/, "") } : span;
  });
  return { text, ends: record.invert_relation ? ends.reverse() : ends };
}

export async function core(data: string): Promise<LabelledDocument[]> {
  return (await readJson<CoreRecord[]>(data, "core/train.json.gz")).flatMap((record) => {
    const { text, ends } = corePair(record);
    if (ends.some((end) => "start" in end && !isName(text.slice(end.start, end.end)))) return [];
    const mapping = CORE[record.relation];
    // CORE also says "acquired by" of a company that only sold something to the other, or bought something from it.
    if (
      record.relation === "acquired_by" &&
      ends.some((end) => "start" in end && text.endsWith(" from ", end.start))
    )
      return [];
    if (
      !mapping &&
      ["undefined", "merged_with"].includes(record.relation) &&
      ends.some((end) => "lead" in end)
    )
      return [];
    const denied = (mapping ? BETWEEN_COMPANIES.slice(0, 2) : BETWEEN_COMPANIES)
      .filter(
        (relation) =>
          relation !== mapping?.[0] &&
          mapping?.[1] !== M &&
          !(relation === "ACQUIRED_BY" && mapping && mapping[0] !== "COMPETITOR_OF"),
      )
      .flatMap((relation) => [
        mapped([relation, O, O], ends[0]!, ends[1]!),
        mapped([relation, O, O, true], ends[0]!, ends[1]!),
      ])
      .map((draft) => ({ ...draft, confidence: 0 }));
    const stated = mapping ? [mapped(mapping, ends[0]!, ends[1]!)] : [];
    const reverse =
      record.relation === "acquired_by"
        ? [{ ...mapped(["ACQUIRED_BY", O, O, true], ends[0]!, ends[1]!), confidence: 0 }]
        : [];
    return [fromFacts(text, [...stated, ...reverse, ...denied], [], DEFAULT_TYPES)];
  });
}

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

type FewRelEnd = [name: string, id: string, places: number[][]];

/** FewRel has no types, so each comes with a single fact between spans that `typeAt` must know. */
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
