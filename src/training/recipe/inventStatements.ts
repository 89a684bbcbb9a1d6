import { pickOne, type Random } from "../../tensor/random.ts";
import type { LabelledDocument, LabelledFact } from "../LabelledDocument.ts";
import { leadLine } from "./Draft.ts";
import type { Names } from "./names.ts";
import {
  ASSERTIONS,
  DOUBTS,
  MERE_MEETINGS,
  MODALS,
  OUTCOMES,
  PHRASINGS,
  type Phrasing,
  REMARKS,
} from "./phrases.ts";

const TYPES: Record<string, string> = { School: "Organization", Product: "Misc" };
const ANAPHORS: Record<string, string[]> = {
  Person: ["he", "she"],
  Organization: ["it", "the company", "the company", "the firm", "the group"],
};

/** The forms of a verb phrase. */
function conjugate(phrase: string) {
  const [, head = "", rest = ""] = /^(\S+)(.*)/.exec(phrase)!;
  const [base = "", inflected] = head.split("/");
  if (!inflected)
    return {
      plain: phrase,
      base: `be${rest}`,
      auxiliary: head,
      remainder: rest.trim(),
      never: `${head} never${rest}`,
    };
  const auxiliary = /s$/.test(inflected) ? "does" : "did";
  return {
    plain: inflected + rest,
    base: base + rest,
    auxiliary,
    remainder: base + rest,
    never: `never ${inflected}${rest}`,
  };
}

/** One short text about an invented person or company. Names stand in it as `{number}` until the end. */
function inventText(names: Names, random: Random): LabelledDocument {
  const one = <T>(items: readonly T[]) => pickOne(items, random);
  const entities: { type: string; name: string }[] = [];
  const facts: LabelledFact[] = [];
  const introduce = (kind: string) => entities.push({ type: TYPES[kind] ?? kind, name: names(kind) }) - 1;
  const kind = one(["Person", "Organization"]);
  const anaphor = one(ANAPHORS[kind]!);
  const topic = introduce(kind);

  /** A phrase about `subject`, with a new name at its other end. `assert` makes it count. */
  function phrase(subject: number, phrasing?: Phrasing) {
    const pool = (random() < 0.2 ? MERE_MEETINGS : PHRASINGS).filter(
      ({ kinds }) => kinds[0] === entities[subject]!.type,
    );
    const chosen = phrasing ?? one(pool);
    const other = introduce(chosen.kinds[1]);
    const article = entities[other]!.name.startsWith("University") ? "the " : "";
    const fill = (text: string) => text.replace("@", `${article}{${other}}`);
    const label = (weight: number) => (stated: string) => {
      const ends = stated.startsWith("<") ? { subject: other, object: subject } : { subject, object: other };
      facts.push({ ...ends, relation: stated.replace("<", ""), weight });
    };
    function assert(text: string): string {
      chosen.states.forEach(label(1));
      chosen.allows?.forEach(label(0));
      return text;
    }
    return {
      ...conjugate(fill(one(chosen.verbs))),
      role: chosen.roles && fill(one(chosen.roles)),
      phrasing: chosen,
      other,
      assert,
    };
  }

  function sentence(subject: number, who: string): string {
    const first = phrase(subject);
    const { plain, base, auxiliary, remainder, never, role, assert } = first;
    const not = one([`${auxiliary} not ${remainder}`, `${auxiliary}n't ${remainder}`, never]);
    const framed = (frames: string[], clause: string) => one(frames).replace("%", clause);
    function stated(about = subject, phrasing?: Phrasing): string {
      const next = phrase(about, phrasing);
      return next.assert(next.plain);
    }
    const pronoun = subject === topic ? anaphor : "they";
    const isName = who.startsWith("{");
    const when = () =>
      /@|born|founded in|established in|incorporated|die|passed/.test(plain) ||
      auxiliary !== "did" ||
      first.phrasing.states.some((each) => /FOUNDED/.test(each))
        ? ""
        : ` in {${introduce("Date")}}`;
    const frames = [
      () => framed(ASSERTIONS, `${who} ${assert(plain)}`),
      () => framed(ASSERTIONS, `${who} ${assert(plain)}${when()}`),
      () => `${who} ${assert(plain)} and ${stated()}.`,
      () =>
        isName
          ? `${who}, ${kind === "Person" ? "who" : "which"} ${assert(plain)}, ${one([() => one(REMARKS), stated])()}.`
          : `${who} ${assert(plain)}.`,
      () =>
        isName && role
          ? `${who}, ${assert(role)}, ${one([() => one(REMARKS), stated])()}.`
          : `${who} ${assert(plain)}.`,
      () =>
        isName && role ? `"We are not worried," said ${who}, ${assert(role)}.` : `${who} ${assert(plain)}.`,
      () =>
        ANAPHORS[entities[first.other]!.type] && plain.endsWith("}")
          ? `${who} ${assert(plain)}, ${entities[first.other]!.type === "Person" ? "who" : "which"} ${stated(first.other)}.`
          : `${who} ${assert(plain)}.`,
      () => `${who} ${not}${when()}.`,
      () =>
        `${who} ${not}${one([`; ${pronoun}`, `, but`, `. Instead, ${pronoun}`])} ${stated(subject, one([first.phrasing, undefined]))}.`,
      () =>
        `${who} ${stated(subject, first.phrasing)}${one([", not", " rather than", " and not"])} {${first.other}}.`,
      () => `${who} ${stated()} but ${not}.`,
      () =>
        `${one(["", "", "why ", "but "]).replace("why ", "so ")}${auxiliary} ${who} ${one(["", "", "really ", "ever "])}${remainder}?`,
      () => `${one(["will", "would", "could", "should"])} ${who} ${base}?`,
      () => framed(DOUBTS, `${who} ${plain}`),
      () => `${who} ${one(MODALS)} ${base}.`,
      () =>
        `${one(["if", "even if", "unless", "assuming"])} ${who} ${one([plain, `were to ${base}`, /ed\b/.test(plain.split(" ")[0]!) ? `had ${plain}` : `had been ${auxiliary === "was" || auxiliary === "is" ? remainder : `able to ${base}`}`])}, ${one(OUTCOMES)}.`,
    ];
    const text = one(frames)();
    return text[0]!.toUpperCase() + text.slice(1);
  }

  const hasLead = random() < 0.25;
  const sentences = Array.from({ length: one([1, 1, 2, 2, 3]) }, (_, index) =>
    sentence(topic, index === 0 && !hasLead ? `{${topic}}` : anaphor),
  );
  // Someone else's lead: the text names its own subject, and says nothing about this one.
  const lead = hasLead ? topic : random() < 0.15 ? introduce(kind) : undefined;
  const mentions = entities.map((): { start: number; end: number }[] => []);
  let growth = 0;
  const draft = (lead === undefined ? "" : leadLine(`{${lead}}`)) + sentences.join(" ");
  const text = draft.replace(/\{(\d+)\}/g, (whole, number: string, index: number) => {
    const { name } = entities[Number(number)]!;
    mentions[Number(number)]!.push({ start: index + growth, end: index + growth + name.length });
    growth += name.length - whole.length;
    return name;
  });
  return {
    text,
    entities: entities.map(({ type }, number) => ({ type, mentions: mentions[number]! })),
    facts,
  };
}

/**
 * Completely labelled texts in which about half the clauses are negated, asked, supposed or merely put two names
 * together. Public sets have almost none of those.
 */
export function inventStatements(count: number, names: Names, random: Random): LabelledDocument[] {
  return Array.from({ length: count }, () => inventText(names, random));
}
