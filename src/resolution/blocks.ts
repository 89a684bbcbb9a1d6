// The rules that look across documents. Each is a function of the counts in one block, that of a name, and counts
// add up in any order.
import { type EntityKey, isValue, shortName, wordsOf } from "./EntityKey.ts";
import type { LocalEntity, ReadMention } from "./resolveEntities.ts";

/** Counts by `kind\ntype\nname`: of mentions, of those sure of their type, and of documents that give a fuller name. */
export type Tally = Record<string, number>;
type Kind = "mentions" | "sure" | "fuller";

/** A short name means one of its fuller ones if at least this share of documents say so. */
const DOMINANT = 0.75;
/** A name's only mention under one type joins another type that has this many. */
const ESTABLISHED = 2;
/** Unless it is a single word and this sure: there is a village called Apple. */
const SURE = 0.95;

export function blockOf({ name, type, scope }: EntityKey): string | undefined {
  if (scope !== null || isValue(type)) return undefined;
  return type === "Person" ? shortName(name) : name;
}

export function addTally(total: Tally, more: Tally, sign = 1): Tally {
  for (const [entry, count] of Object.entries(more)) {
    total[entry] = (total[entry] ?? 0) + sign * count;
    if (total[entry] === 0) delete total[entry];
  }
  return total;
}

/** What one document adds to each block. */
export function tallyNames(
  entities: readonly LocalEntity[],
  mentions: readonly ReadMention[],
): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  function add(block: string, kind: Kind, type: string, name: string, count: number): void {
    tallies.set(block, addTally(tallies.get(block) ?? {}, { [`${kind}\n${type}\n${name}`]: count }));
  }
  for (const { key, mentions: own, acronyms } of entities) {
    const block = blockOf(key);
    if (block === undefined) continue;
    const isSure = ({ annotation, confidence }: ReadMention) =>
      annotation !== undefined || (confidence >= SURE && wordsOf(key.name).length === 1);
    if (block !== key.name) {
      add(block, "fuller", key.type, key.name, 1);
    } else {
      add(block, "mentions", key.type, "", own.length);
      add(block, "sure", key.type, "", own.filter((index) => isSure(mentions[index]!)).length);
    }
    for (const acronym of acronyms) add(acronym, "fuller", key.type, key.name, 1);
  }
  return tallies;
}

/** "John F. Kennedy" and "John Fitzgerald Kennedy" agree. */
const middleInitials = (name: string) =>
  wordsOf(name)
    .slice(1, -1)
    .map((word) => word[0])
    .join();

/** The keys of a block that join another, each with the key that it joins. No key is at both ends. */
export function joinsIn(block: string, tally: Tally): { from: EntityKey; to: EntityKey }[] {
  const entries = Object.entries(tally).map(([entry, count]) => {
    const [kind, type = "", name = ""] = entry.split("\n");
    return { kind: kind as Kind, type, name, count };
  });
  const key = (type: string, name = block) => ({ name, type, scope: null });
  const total = (some: typeof entries) => some.reduce((sum, { count }) => sum + count, 0);
  const fuller = Map.groupBy(
    entries.filter(({ kind }) => kind === "fuller"),
    ({ type }) => type,
  );
  const joins = [...fuller].flatMap(([type, names]) => {
    const agreeing = Map.groupBy(names, ({ name }) => (type === "Person" ? middleInitials(name) : name));
    const dominant = [...agreeing.values()].find((some) => total(some) >= DOMINANT * total(names)) ?? [];
    // A person keeps the short name's key, so that a middle name which turns up later changes no id.
    return dominant.map(({ name }) =>
      type === "Person" ? { from: key(type, name), to: key(type) } : { from: key(type), to: key(type, name) },
    );
  });

  const [first, ...others] = entries
    .filter(({ kind }) => kind === "mentions")
    .sort((a, b) => b.count - a.count);
  if (!first || first.count < ESTABLISHED || first.count === others[0]?.count) return joins;
  const to = joins.find(({ from }) => from.type === first.type && from.name === block)?.to ?? key(first.type);
  const strays = others.filter(
    ({ type, count }) => count === 1 && !tally[`sure\n${type}\n`] && !fuller.has(type),
  );
  return [...joins, ...strays.map(({ type }) => ({ from: key(type), to }))];
}

export function joinedKey(key: EntityKey, tallies: ReadonlyMap<string, Tally>): EntityKey {
  const block = blockOf(key);
  const joins = block === undefined ? [] : joinsIn(block, tallies.get(block) ?? {});
  return joins.find(({ from }) => from.name === key.name && from.type === key.type)?.to ?? key;
}
