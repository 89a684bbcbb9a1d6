import { pickOne, type Random, shuffled } from "../../tensor/random.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { COUNTRIES, type Names } from "./names.ts";
import { COMPANY_PASSAGES } from "./passages/companies.ts";
import { PEOPLE_PASSAGES } from "./passages/people.ts";

/** The letter of a placeholder: the kind of name that fills it, and its type. */
const KINDS: Record<string, [kind: string, type: string]> = {
  P: ["Person", "Person"],
  O: ["Organization", "Organization"],
  S: ["School", "Organization"],
  T: ["Team", "Organization"],
  L: ["Location", "Location"],
  C: ["Country", "Location"],
  A: ["Nationality", "Location"],
  M: ["Product", "Misc"],
  W: ["Work", "Misc"],
  D: ["Date", "Date"],
  Y: ["Year", "Date"],
  N: ["Money", "Number"],
};

/** The relations that a verb states, and after the slash those that it leaves open. `<` swaps the ends. */
const VERBS: Record<string, string> = {
  rivals: "COMPETITOR_OF",
  bought: "<ACQUIRED_BY / <OWNED_BY <PARENT_ORGANIZATION",
  owns: "<OWNED_BY / <PARENT_ORGANIZATION <ACQUIRED_BY",
  unit: "PARENT_ORGANIZATION / OWNED_BY PART_OF",
  runs: "<CHIEF_EXECUTIVE_OFFICER EMPLOYER",
  chairs: "<CHAIRPERSON / EMPLOYER MEMBER_OF",
  founded: "<FOUNDED_BY / EMPLOYER <OWNED_BY",
  works: "EMPLOYER",
  member: "MEMBER_OF / EMPLOYER PART_OF",
  based: "HEADQUARTERS_LOCATION / LOCATED_IN COUNTRY",
  formed: "LOCATION_OF_FORMATION / HEADQUARTERS_LOCATION LOCATED_IN",
  began: "INCEPTION",
  ended: "DISSOLVED",
  makes: "PRODUCT_OR_MATERIAL_PRODUCED / <MANUFACTURER <DEVELOPER <OWNED_BY <PUBLISHER",
  made: "<CREATOR / <DEVELOPER NOTABLE_WORK",
  out: "PUBLICATION_DATE",
  born: "PLACE_OF_BIRTH",
  birthday: "DATE_OF_BIRTH",
  died: "PLACE_OF_DEATH",
  deathday: "DATE_OF_DEATH",
  lives: "RESIDENCE / WORK_LOCATION",
  studied: "EDUCATED_AT",
  married: "SPOUSE",
  parent: "CHILD",
  sibling: "SIBLING",
  citizen: "COUNTRY_OF_CITIZENSHIP",
  country: "COUNTRY / LOCATED_IN",
  in: "LOCATED_IN",
  capital: "CAPITAL",
  twinned: "SISTER_CITY",
  governs: "<HEAD_OF_GOVERNMENT / APPLIES_TO_JURISDICTION RESIDENCE WORK_LOCATION",
  plays: "MEMBER_OF_SPORTS_TEAM / EMPLOYER MEMBER_OF",
  wrote: "<AUTHOR / NOTABLE_WORK <CREATOR",
  published: "<PUBLISHER",
  directed: "<DIRECTOR / NOTABLE_WORK",
  acted: "<CAST_MEMBER / NOTABLE_WORK",
  produced: "<PRODUCTION_COMPANY",
};

/** Adds a passage to the end of a document, with new names. */
function append(document: LabelledDocument, passage: string, name: (kind: string) => string): void {
  const [draft = "", labels = ""] = passage.split(/ \| ?/);
  const { entities, facts } = document;
  const known = new Map<string, { entity: number; words: string }>();
  for (const [index, part] of draft.split(/\b([A-Z]\d)\b/).entries()) {
    if (index % 2 === 0) {
      document.text += part;
      continue;
    }
    const [kind, type] = KINDS[part[0]!]!;
    if (!known.has(part))
      known.set(part, { entity: entities.push({ type, mentions: [] }) - 1, words: name(kind) });
    const { entity, words } = known.get(part)!;
    document.text = document.text.replace(/\b([Aa])n? $/, /^[AEIO]/.test(words) ? "$1n " : "$1 ");
    entities[entity]!.mentions.push({
      start: document.text.length,
      end: document.text.length + words.length,
    });
    document.text += words;
  }

  for (const label of labels.split("; ").filter(Boolean)) {
    const [first = "", verb = "", ...others] = label.split(" ");
    const [stated = "", open = ""] = VERBS[verb.replace("?", "")]!.split(" / ");
    for (const relation of `${stated} ${open}`.trim().split(" ")) {
      const weight = Number(!verb.startsWith("?") && stated.split(" ").includes(relation));
      for (const other of others) {
        const ends = [first, other].map((end) => known.get(end)!.entity);
        const [subject, object] = (relation.startsWith("<") ? ends.reverse() : ends) as [number, number];
        facts.push({ subject, relation: relation.replace("<", ""), object, weight });
      }
    }
  }
}

/**
 * Each written passage `copies` times, with invented names, alone or beside unrelated ones. A passage is a line such
 * as `P1 left O1 for O2. | P1 works O1 O2; O1 ?rivals O2`: its text, and then all its facts. `?` leaves one open.
 */
export function fillPassages(copies: number, names: Names, random: Random): LabelledDocument[] {
  const passages = (COMPANY_PASSAGES + PEOPLE_PASSAGES).split("\n").filter(Boolean);
  const waiting = Array.from({ length: copies }, () => shuffled(passages, random)).flat();
  const documents: LabelledDocument[] = [];
  while (waiting.length > 0) {
    // Amounts and periods stand in the passages unmarked.
    const document: LabelledDocument = {
      text: "",
      entities: [],
      facts: [],
      typeWeights: { Date: 0, Number: 0 },
    };
    // No country comes twice in a document, where it would be one entity.
    const countries = shuffled(COUNTRIES, random);
    const name = (kind: string) =>
      kind === "Country" || kind === "Nationality"
        ? countries.pop()![Number(kind !== "Country")]!
        : names(kind);
    for (const passage of waiting.splice(0, pickOne([1, 1, 1, 2, 3], random))) {
      if (document.text) document.text += /[.?]$/.test(document.text) ? " " : "\n\n";
      append(document, passage, name);
    }
    // Of two labels on one pair, training takes the later: so a stated fact outranks an open one.
    documents.push({ ...document, facts: document.facts.sort((a, b) => a.weight! - b.weight!) });
  }
  return documents;
}
