// A document's own entities, and their keys. Nothing here looks at another document.
import type { Mention } from "../extraction/Extraction.ts";
import { SURE, voteOnType } from "../extraction/mentionTypes.ts";
import { type EntityKey, initialsOf, isValue, keyName, wordsOf } from "./EntityKey.ts";

export interface ReadMention extends Mention {
  /** The id of the annotation that stands behind it. */
  annotation?: string;
}

export interface LocalEntity {
  key: EntityKey;
  /** Indices into the document's mentions. */
  mentions: number[];
  /** The acronyms that the document uses for it, as key names. */
  acronyms: string[];
}

const ACRONYM = /^(\p{Lu}[.&]?\p{Ll}?){2,7}$/u;

interface Named extends ReadMention {
  index: number;
  text: string;
}

interface Group {
  type: string;
  name: string;
  mentions: Named[];
}

/** The name with the most words; of those, the commonest. */
function fullestName(mentions: readonly Named[], type: string): string {
  const names = Array.from(
    Map.groupBy(mentions, ({ text }) => text),
    ([text, uses]) => ({ name: keyName(text, type), count: uses.length }),
  );
  return names.sort((a, b) => wordsOf(b.name).length - wordsOf(a.name).length || b.count - a.count)[0]!.name;
}

/** Whether a mention cannot be a form of the name `fullest`. Only an organisation or a work goes by unlike names. */
function isOtherName(text: string, fullest: string, type: string): boolean {
  const [name, full] = [keyName(text, type), wordsOf(fullest)];
  if (isValue(type)) return !fullest.includes(name);
  if ((type !== "Person" && type !== "Location") || ACRONYM.test(text)) return false;
  const sharesWord = wordsOf(name).some((word) =>
    full.some((other) => other.slice(0, 3) === word.slice(0, 3)),
  );
  return (
    !sharesWord ||
    (type === "Person" && wordsOf(name).length > 1 && !full.some((word) => word[0] === name[0]))
  );
}

/** Splits what the model took for one thing where its mentions' types or names say otherwise. */
function separate(mentions: Named[]): Group[] {
  const main = voteOnType(mentions);
  const sure = Map.groupBy(
    mentions.filter(({ confidence }) => confidence >= SURE),
    ({ type }) => type,
  );
  // Two sure mentions of another type are another thing. One is a slip.
  const typeOf = ({ type, annotation, confidence }: Named) =>
    annotation || (confidence >= SURE && sure.get(type)!.length > 1) ? type : main;
  return [...Map.groupBy(mentions, typeOf)].flatMap(([type, typed]) => {
    const name = fullestName(typed, type);
    const parts = Map.groupBy(
      Map.groupBy(typed, ({ text }) => text),
      ([text]) => (isOtherName(text, name, type) ? keyName(text, type) : name),
    );
    return Array.from(parts, ([own, part]) => ({
      type,
      name: own,
      mentions: part.flatMap(([, uses]) => uses),
    }));
  });
}

/** The shorter names by which a text may go on to call this entity. */
function shortForms({ type, name }: Group): string[] {
  const words = wordsOf(name);
  if (words.length < 2 || isValue(type) || !/^[a-z]/.test(name)) return [];
  if (type === "Person")
    return [
      words.at(-1)!,
      words[0]!,
      ...(words.length > 2 ? [`${words[0]} ${words.at(-1)}`, words.slice(-2).join(" ")] : []),
    ].map((form) => `name ${form}`);
  const openings =
    type === "Organization"
      ? [1, 2]
          .filter((count) => count < words.length)
          .map((count) => `name ${words.slice(0, count).join(" ")}`)
      : [];
  return [...openings, ...initialsOf(name).map((form) => `acronym ${form}`)];
}

/** The entity that a name in brackets follows, as in "Social Democratic Party (SPD)". */
function spelledOut(text: string, { mentions }: Group, endingAt: Map<number, Group>): Group | undefined {
  const bracketed = mentions.find(({ start, end }) => text.startsWith(" (", start - 2) && text[end] === ")");
  return bracketed && endingAt.get(bracketed.start - 2);
}

export function resolveEntities(
  documentId: string,
  text: string,
  mentions: readonly ReadMention[],
): LocalEntity[] {
  const named = mentions.map(({ start, end, type, confidence, entity, annotation }, index) => ({
    start,
    end,
    type,
    confidence,
    entity,
    annotation,
    index,
    text: text.slice(start, end).replace(/\s+/g, " "),
  }));
  const separated = [...Map.groupBy(named, ({ entity }) => entity).values()].flatMap(separate);
  const groups = Array.from(
    Map.groupBy(separated, ({ type, name }) => `${type}\n${name}`).values(),
    (same) => ({
      type: same[0]!.type,
      name: same[0]!.name,
      mentions: same.flatMap((group) => group.mentions),
    }),
  );

  const longer = Map.groupBy(
    groups.flatMap((group) => [...new Set(shortForms(group))].map((form) => ({ form, group }))),
    ({ form, group }) => `${group.type}\n${form}`,
  );
  const endingAt = new Map(groups.flatMap((group) => group.mentions.map(({ end }) => [end, group] as const)));
  function fullerOf(group: Group): Group {
    const isAcronym = group.type !== "Person" && group.mentions.some((mention) => ACRONYM.test(mention.text));
    const candidates = ["name", ...(isAcronym ? ["acronym"] : [])].flatMap(
      (kind) => longer.get(`${group.type}\n${kind} ${group.name}`) ?? [],
    );
    const defined =
      isAcronym && group.type === "Organization" ? spelledOut(text, group, endingAt) : undefined;
    // A name that could stand for two entities stands for neither.
    const fuller =
      defined?.type === group.type ? defined : candidates.length === 1 ? candidates[0]!.group : undefined;
    return fuller && wordsOf(fuller.name).length > wordsOf(group.name).length ? fullerOf(fuller) : group;
  }

  return Array.from(Map.groupBy(groups, fullerOf), ([{ type, name }, parts]) => {
    const own = parts.flatMap((part) => part.mentions);
    const isOneWord = wordsOf(name).length === 1;
    const acronyms = own
      .filter((mention) => ACRONYM.test(mention.text))
      .map((mention) => keyName(mention.text, type));
    return {
      key: { name, type, scope: type === "Person" && isOneWord ? documentId : null },
      mentions: own.map(({ index }) => index),
      acronyms:
        isOneWord || type === "Person" || isValue(type)
          ? []
          : [...new Set(acronyms)].filter((acronym) => wordsOf(acronym).length === 1),
    };
  });
}
