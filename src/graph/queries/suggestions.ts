import { entityId } from "../../resolution/EntityKey.ts";
import { likelySame, type MergeReason } from "../../resolution/likelySame.ts";
import type { Rules } from "../corpora.ts";
import type { Database } from "../Database.ts";
import { type Page, readPages } from "./Listing.ts";
import { type Entity, entitiesOfCorpus } from "./listings.ts";
import { readOwnEntities } from "./lookUps.ts";

/** One page looks at this many entities at most, so it may be short although there are more. */
const SCAN = { entities: 20_000, step: 500 };

export interface SuggestedMerge {
  entity: Entity;
  into: Entity;
  reason: MergeReason;
}

/** Pairs that may be one thing, from the most mentioned entities down. They are worked out on each call, and never stored. */
export async function suggestMerges(
  database: Database,
  { corpus, ontology, decisions }: Rules,
  first: number,
  after: string,
): Promise<Page<SuggestedMerge>> {
  const types = ontology.types.map(({ name }) => name);
  const listing = entitiesOfCorpus(null, "n.rank < '1'");
  const ranked = { ...listing, item: listing.item.replace("{", "{.rank, ") };
  const items: SuggestedMerge[] = [];
  // A cursor is an entity's rank and then an id, so the scan starts just before that entity.
  let from = after.split(" ")[0]!.slice(0, -1);
  let last = after;
  for (let scanned = 0; scanned < SCAN.entities; scanned += SCAN.step) {
    const [page] = await readPages(database, ranked, [corpus], SCAN.step, from);
    const candidates = (page!.items as (Entity & { rank: string })[]).flatMap((entity) =>
      likelySame({ name: entity.key, type: entity.type, scope: entity.scope }, types).map(
        ({ key, reason }) => {
          const id = entityId(corpus, key);
          return { entity, reason, corpus, id, rank: `${entity.rank} ${id}` };
        },
      ),
    );
    const open = candidates
      .filter(({ entity, id, rank }) => rank > after && !decisions.areDistinct(entity.id, id))
      .sort((a, b) => (a.rank < b.rank ? -1 : 1));
    const others = await readOwnEntities(
      database,
      open.map(({ id }) => ({ corpus, id })),
    );
    for (const [index, { entity, reason, rank }] of open.entries()) {
      const other = others[index];
      const isSmaller =
        other && (other.mentionCount - entity.mentionCount || (other.id < entity.id ? 1 : -1)) < 0;
      // Each of two entities with one name finds the other.
      if (!other || (reason === "SAME_NAME" && entity.scope === null && !isSmaller)) continue;
      if (items.length === first) return { items, last, hasMore: true };
      items.push(isSmaller ? { entity: other, into: entity, reason } : { entity, into: other, reason });
      last = rank;
    }
    if (!page!.hasMore) return { items, last: items.length > 0 ? last : undefined, hasMore: false };
    from = page!.last!;
  }
  return { items, last: `${from} ~`, hasMore: true };
}
