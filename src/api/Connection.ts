import DataLoader from "dataloader";
import type { Database } from "../graph/Database.ts";
import { countItems, type Listing, type Page, readPages } from "../graph/Listing.ts";
import { SpangraphError } from "../SpangraphError.ts";

const MAX_PAGE_SIZE = 1000;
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

function pageSize({ first }: PageArguments): number {
  const size = first ?? DEFAULT_PAGE_SIZE;
  if (size >= 0 && size <= MAX_PAGE_SIZE) return size;
  throw new SpangraphError("PAGE_SIZE_INVALID", `first is ${size}; it must be from 0 to ${MAX_PAGE_SIZE}.`);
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
    if (!loaders.has(key)) loaders.set(key, new DataLoader(read));
    return loaders.get(key)!.load(owner) as Promise<Value>;
  }

  return <Item>(listing: Listing<Item>, owner: string, request: PageArguments) => {
    const first = pageSize(request);
    const after = request.after ? fromCursor(request.after) : "";
    const page = (): Promise<Page<Item>> =>
      load([listing, first, after], owner, (owners) => readPages(database, listing, owners, first, after));
    return {
      nodes: async () => (await page()).items,
      async pageInfo() {
        const { hasMore, last } = await page();
        return { hasNextPage: hasMore, endCursor: last === undefined ? null : toCursor(last) };
      },
      totalCount: () => load([listing], owner, (owners) => countItems(database, listing, owners)),
    };
  };
}
