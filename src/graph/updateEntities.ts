import { int } from "neo4j-driver";
import { groupBy } from "../groupBy.ts";
import { hashId } from "../resolution/hashId.ts";
import { normaliseName, searchTerms } from "../resolution/names.ts";
import type { Transaction } from "./Database.ts";
import { byLabel } from "./labels.ts";
import type { ProjectedEntity } from "./projectDocument.ts";
import { countRank } from "./ranks.ts";

/** One mention that a write adds (+1) or takes away (−1). */
export interface MentionChange {
  entity: ProjectedEntity;
  name: string;
  change: 1 | -1;
}

interface StoredNames {
  id: string;
  element: string;
  names: string[];
  counts: number[];
}

/** The term that marks a corpus's entities in the search index. No term of a name starts with "_". */
export const corpusTerm = (corpus: string) => `_${hashId(corpus)}`;

/** Everything about an entity follows from how often each of its names is used, and counts add in any order. */
function describe(corpus: string, { id, key, type }: ProjectedEntity, uses: Map<string, number>) {
  const ranked = [...uses]
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  const main = ranked.find(([name]) => normaliseName(name) === key) ?? ranked[0];
  if (!main) return undefined;
  const aliases = ranked.filter((entry) => entry !== main);
  const mentionCount = ranked.reduce((total, [, count]) => total + count, 0);
  const terms = new Set(
    ranked.flatMap(([name]) => [...searchTerms(name), ...searchTerms(normaliseName(name))]),
  );
  return {
    id,
    corpus,
    key,
    type,
    name: main[0],
    aliases: aliases.map(([name]) => name),
    nameCounts: [main, ...aliases].map(([, count]) => int(count)),
    mentionCount: int(mentionCount),
    rank: countRank(mentionCount, id),
    searchTerms: [corpusTerm(corpus), ...[...terms].sort()].join(" "),
  };
}

/** Creates and updates entities. Returns the element ids of those left with no mention, to be deleted. */
export async function updateEntities(
  transaction: Transaction,
  corpus: string,
  changes: readonly MentionChange[],
): Promise<string[]> {
  const byEntity = groupBy(changes, ({ entity }) => entity.id);
  const rows = await transaction.forEach<StoredNames>(
    [...byEntity.keys()],
    "MATCH (e:__Entity__ {id: row}) RETURN row AS id, elementId(e) AS element, [e.name] + e.aliases AS names, e.nameCounts AS counts",
  );
  const stored = new Map(rows.map((row) => [row.id, row]));
  const created: NonNullable<ReturnType<typeof describe>>[] = [];
  const changed: typeof created = [];
  const unmentioned: string[] = [];

  for (const [id, own] of byEntity) {
    const before = stored.get(id);
    const uses = new Map(before?.names.map((name, index) => [name, before.counts[index]!]));
    for (const { name, change } of own) uses.set(name, (uses.get(name) ?? 0) + change);
    const entity = describe(corpus, own[0]!.entity, uses);
    if (entity) (before ? changed : created).push(entity);
    else unmentioned.push(before!.element);
  }
  for (const [label, entities] of byLabel(created, ({ type }) => type)) {
    await transaction.forEach(entities, `CREATE (e:__Entity__:${label}) SET e = row`);
  }
  await transaction.forEach(changed, "MATCH (e:__Entity__ {id: row.id}) SET e += row");
  return unmentioned;
}
