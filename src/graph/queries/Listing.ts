import { int } from "neo4j-driver";
import type { Database, Parameters } from "../Database.ts";

/** An ordered list that can be read a page at a time, for many owners (corpora, facts, entities) in one query. */
export interface Listing<Item> {
  /** The list is the union of these. Each binds `n`, may use `owner`, and ends inside a WHERE clause. */
  sources: { match: string; order: string }[];
  /** Sources of the same items, where others are quicker to count. */
  counted?: Listing<Item>["sources"];
  /** A string for each `n` that ascends along the list. */
  rank: string;
  /** Cypher that ends in `RETURN … AS item`. */
  item: string;
  parameters: Parameters;
  /** Never set; it carries the type of the items. */
  itemType?: Item;
}

export interface Page<Item> {
  items: Item[];
  /** The rank of the last item. */
  last: string | undefined;
  hasMore: boolean;
}

/** A source that seeks an index on `equalities` and then `rankProperty`, and so reads only its page. */
export function indexed(
  label: string,
  equalities: Record<string, string>,
  filter = "true",
  rankProperty = "rank",
): Listing<unknown>["sources"][number] {
  const properties = [...Object.keys(equalities), rankProperty];
  const conditions = Object.entries(equalities).map(([property, value]) => `n.${property} = ${value}`);
  return {
    match: `MATCH (n:${label}) USING INDEX n:${label}(${properties}) WHERE ${[...conditions, filter].join(" AND ")}`,
    order: properties.map((property) => `n.${property}`).join(", "),
  };
}

/** For each owner, up to `first` items whose rank comes after `after`. */
export async function readPages<Item>(
  database: Database,
  listing: Listing<Item>,
  owners: readonly string[],
  first: number,
  after = "",
): Promise<Page<Item>[]> {
  const { sources, rank, item, parameters } = listing;
  const pages = sources.map(
    ({ match, order }) => `${match} AND ${rank} > $after RETURN n ORDER BY ${order} LIMIT $limit`,
  );
  const rows = await database.readEach<{ found: { rank: string; item: Item }[] }>(
    owners,
    "owner",
    `CALL (owner) {
       CALL (owner) { ${pages.join(" UNION ALL ")} }
       WITH n, ${rank} AS rank ORDER BY rank LIMIT $limit
       CALL (n) { ${item} }
       RETURN collect({rank: rank, item: item}) AS found
     }
     RETURN found`,
    { ...parameters, after, limit: int(first + 1) },
  );
  return rows.map(({ found }) => {
    const page = found.slice(0, first);
    return { items: page.map((entry) => entry.item), last: page.at(-1)?.rank, hasMore: found.length > first };
  });
}

export async function countItems(
  database: Database,
  { sources, counted = sources, rank, parameters }: Listing<unknown>,
  owners: readonly string[],
): Promise<number[]> {
  const counts = counted.map(({ match }) => `COUNT { ${match} AND ${rank} > '' RETURN n }`);
  const rows = await database.readEach<{ count: number }>(
    owners,
    "owner",
    `RETURN ${counts.join(" + ")} AS count`,
    parameters,
  );
  return rows.map(({ count }) => count);
}

/** Every item of one owner's list, a page at a time. */
export async function* eachPage<Item>(
  database: Database,
  listing: Listing<Item>,
  owner: string,
  size = 1000,
): AsyncGenerator<Item[]> {
  for (let after: string | undefined = ""; after !== undefined;) {
    const page: Page<Item> = (await readPages(database, listing, [owner], size, after))[0]!;
    if (page.items.length > 0) yield page.items;
    after = page.hasMore ? page.last : undefined;
  }
}
