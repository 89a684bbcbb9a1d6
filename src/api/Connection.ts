import DataLoader from "dataloader";
import type { Database } from "../graph/Database.ts";
import { countItems, type Listing, type Page, readPages } from "../graph/queries/Listing.ts";
import { ascendingRank } from "../graph/ranks.ts";
import { SpangraphError } from "../SpangraphError.ts";

export const MAX_PAGE_SIZE = 1000;
export const DEFAULT_PAGE_SIZE = 50;
const CURSOR_PREFIX = "after:";

export interface PageArguments {
  first?: number | null;
  after?: string | null;
}

/** graphql-js calls these when a query asks for them, so nothing else is read. */
export interface Connection<Item> {
  nodes(): Promise<Item[]>;
  pageInfo(): Promise<{ hasNextPage: boolean; endCursor: string | null }>;
  totalCount(): Promise<number>;
}

const toCursor = (rank: string) => Buffer.from(CURSOR_PREFIX + rank).toString("base64url");

function fromCursor(cursor: string): string {
  const text = Buffer.from(cursor, "base64url").toString();
  if (text.startsWith(CURSOR_PREFIX)) return text.slice(CURSOR_PREFIX.length);
  throw new SpangraphError(
    "CURSOR_INVALID",
    `${JSON.stringify(cursor.slice(0, 100))} is not a cursor; pass a page's endCursor.`,
  );
}

export function readPageArguments({ first, after }: PageArguments): { first: number; after: string } {
  const size = first ?? DEFAULT_PAGE_SIZE;
  if (size >= 0 && size <= MAX_PAGE_SIZE) return { first: size, after: after ? fromCursor(after) : "" };
  throw new SpangraphError("PAGE_SIZE_INVALID", `first is ${size}; it must be from 0 to ${MAX_PAGE_SIZE}.`);
}

export function connectPage<Item>(
  page: () => Promise<Page<Item>>,
  totalCount: () => Promise<number>,
): Connection<Item> {
  return {
    nodes: async () => (await page()).items,
    async pageInfo() {
      const { hasMore, last } = await page();
      return { hasNextPage: hasMore, endCursor: last === undefined ? null : toCursor(last) };
    },
    totalCount,
  };
}

/** A list that is already in memory, and in the order of `rankOf`: by default, that of its places. */
export function connectList<Item>(
  all: readonly Item[],
  request: PageArguments,
  rankOf = (_: Item, index: number) => ascendingRank(index),
): Connection<Item> {
  const { first, after } = readPageArguments(request);
  const rest = all
    .map((item, index) => ({ item, rank: rankOf(item, index) }))
    .filter(({ rank }) => rank > after);
  const taken = rest.slice(0, first);
  const page = {
    items: taken.map(({ item }) => item),
    last: taken.at(-1)?.rank,
    hasMore: rest.length > first,
  };
  return connectPage(
    async () => page,
    async () => all.length,
  );
}

export function mapNodes<Item, Mapped>(
  connection: Connection<Item>,
  map: (item: Item) => Mapped,
): Connection<Mapped> {
  return { ...connection, nodes: async () => (await connection.nodes()).map(map) };
}

export type Connect = <Item>(listing: Listing<Item>, owner: string, page: PageArguments) => Connection<Item>;

/** For one request. The same list of many owners, such as the evidence of a page of facts, is one query. */
export function createConnect(database: Database): Connect {
  const loaders = new Map<string, DataLoader<string, unknown>>();

  function load<Value>(
    query: unknown[],
    owner: string,
    read: (owners: readonly string[]) => Promise<Value[]>,
  ): Promise<Value> {
    const key = JSON.stringify(query);
    return loaders.getOrInsertComputed(key, () => new DataLoader(read)).load(owner) as Promise<Value>;
  }

  return <Item>(listing: Listing<Item>, owner: string, request: PageArguments) => {
    const { first, after } = readPageArguments(request);
    return connectPage<Item>(
      () =>
        load([listing, first, after], owner, (owners) => readPages(database, listing, owners, first, after)),
      () => load([listing], owner, (owners) => countItems(database, listing, owners)),
    );
  };
}
