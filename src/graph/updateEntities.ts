import { int } from "neo4j-driver";
import { isoDate } from "../documents/isoDate.ts";
import { memoised } from "../memoised.ts";
import type { Identity } from "../resolution/Decisions.ts";
import { isValue, keyName } from "../resolution/EntityKey.ts";
import { hashId } from "../resolution/hashId.ts";
import { displayName, normaliseName, searchTerms } from "../resolution/names.ts";
import type { Rules } from "./corpora.ts";
import type { Transaction } from "./Database.ts";
import { byLabel } from "./labels.ts";
import { countRank } from "./ranks.ts";

/** The term that marks a corpus's nodes in a search index. No term of a text starts with "_". */
export const corpusTerm = (corpus: string) => `_${hashId(corpus)}`;

/** The term of a whole name. */
export const nameTerm = (name: string) => `_n${hashId(normaliseName(name)).slice(0, 12)}`;

const termsOf = memoised((name) => [
  nameTerm(name),
  ...searchTerms(name),
  ...searchTerms(normaliseName(name)),
]);

/** Everything about an entity follows from how often each of its names is used, and counts add in any order. */
function describe({ corpus, decisions }: Rules, { id, key }: Identity, uses: Map<string, number>) {
  const ranked = [...uses]
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  if (ranked.length === 0) return undefined;
  const names = ranked.map(([name]) => name);
  const own = names.filter((name) => keyName(name, key.type) === key.name);
  // "United States" is a better name than "US", however much commoner that is.
  const spelt = own.find((name) => normaliseName(name) === key.name) ?? own[0];
  const name = decisions.givenName(id) ?? spelt ?? names.reduce((a, b) => (b.length > a.length ? b : a));
  const aliases = names.filter((alias) => alias !== name);
  const mentionCount = ranked.reduce((total, [, count]) => total + count, 0);
  const terms = new Set([name, ...aliases].flatMap(termsOf));
  return {
    id,
    corpus,
    name,
    aliases,
    key: key.name,
    type: key.type,
    scope: key.scope,
    value: (key.type === "Date" && isoDate(key.name)) || null,
    nameCounts: [name, ...aliases].map((each) => int(uses.get(each) ?? 0)),
    mentionCount: int(mentionCount),
    rank: Number(isValue(key.type)) + countRank(mentionCount, id),
    searchTerms: [corpusTerm(corpus), ...[...terms].sort()].join(" "),
  };
}

/** The part of a link that counts towards its entity. */
export interface NameUses {
  entity: Identity;
  mentions: { names: string[] };
}

export interface EntityUpdate {
  /** The element ids of those left with no mention, to be deleted. */
  emptied: string[];
  changes: { type: string; change: 1 | -1 }[];
}

/** Creates and updates the entities of the links that a write takes out and puts in, and any `renamed`. */
export async function updateEntities(
  transaction: Transaction,
  rules: Rules,
  lost: readonly NameUses[],
  gained: readonly NameUses[],
  renamed: readonly Identity[] = [],
): Promise<EntityUpdate> {
  const uses =
    (change: number) =>
    ({ entity, mentions }: NameUses) => ({ entity, names: mentions.names, change });
  const byEntity = Map.groupBy(
    [
      ...lost.map(uses(-1)),
      ...gained.map(uses(1)),
      ...renamed.map((entity) => ({ entity, names: [], change: 0 })),
    ],
    ({ entity }) => entity.id,
  );
  const rows = await transaction.forEach<{ id: string; element: string; names: string[]; counts: number[] }>(
    [...byEntity.keys()],
    "MATCH (e:__Entity__ {id: row}) RETURN row AS id, elementId(e) AS element, [e.name] + e.aliases AS names, e.nameCounts AS counts",
  );
  const stored = new Map(rows.map((row) => [row.id, row]));
  const created: NonNullable<ReturnType<typeof describe>>[] = [];
  const changed: object[] = [];
  const update: EntityUpdate = { emptied: [], changes: [] };

  for (const [id, own] of byEntity) {
    const before = stored.get(id);
    const counts = new Map(before?.names.map((name, index) => [name, before.counts[index]!]));
    for (const { names, change } of own)
      for (const name of names.map(displayName)) counts.set(name, (counts.get(name) ?? 0) + change);
    const node = describe(rules, own[0]!.entity, counts);
    if (node && before) changed.push({ element: before.element, node });
    else if (node) created.push(node);
    else if (before) update.emptied.push(before.element);
    if (!node !== !before) update.changes.push({ type: own[0]!.entity.key.type, change: node ? 1 : -1 });
  }
  for (const [label, entities] of byLabel(created, ({ type }) => type)) {
    await transaction.forEach(entities, `CREATE (e:__Entity__:${label}) SET e = row`);
  }
  await transaction.forEach(changed, "MATCH (e) WHERE elementId(e) = row.element SET e += row.node");
  return update;
}
