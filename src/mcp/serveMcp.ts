// The Model Context Protocol, on standard input and output. Every tool only reads.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
import { requireCorpus } from "../graph/corpora.ts";
import type { Database } from "../graph/Database.ts";
import { type Fact, factsOfEntity } from "../graph/queries/facts.ts";
import { type Listing, readPages } from "../graph/queries/Listing.ts";
import { corpora, type Entity, type Evidence, evidenceOfFact } from "../graph/queries/listings.ts";
import { readBestEvidence, readFacts, requireEntity } from "../graph/queries/lookUps.ts";
import { entitiesMatching, passagesMatching } from "../graph/queries/search.ts";
import { shortestPaths } from "../graph/queries/traversals.ts";
import { PACKAGE } from "../package.ts";
import { SpangraphError } from "../SpangraphError.ts";

const corpus = z.string().describe("A name from list_corpora");
const search = z.string().max(300);
const paging = {
  limit: z.int().min(1).max(100).default(10),
  cursor: z.string().default("").describe("The `next` of the page before"),
};

const briefly = ({ id, name, type }: Entity) => ({ id, name, type });
const quoteOf = ({
  quote,
  documentId,
  documentTitle,
  date,
  page,
  offsets: [start, end],
  confidence,
}: Evidence | NonNullable<Awaited<ReturnType<typeof readBestEvidence>>[number]>) => ({
  ...{ quote, documentId, documentTitle, date, page, start, end, confidence },
});

/** Serves until standard input ends. `allowed` keeps it to some corpora. */
export async function serveMcp(database: Database, allowed: readonly string[] | null): Promise<void> {
  const server = new McpServer({ name: "spangraph", version: PACKAGE.version });

  function tool<Shape extends z.ZodRawShape>(
    name: string,
    description: string,
    shape: Shape,
    answer: (args: z.infer<z.ZodObject<Shape>>) => Promise<unknown>,
  ): void {
    const inputSchema: z.ZodRawShape = shape;
    server.registerTool(
      name,
      { description, inputSchema, annotations: { readOnlyHint: true, openWorldHint: false } },
      async (args) => {
        if (typeof args.corpus === "string") {
          if (allowed && !allowed.includes(args.corpus))
            throw new SpangraphError("FORBIDDEN", `Only these corpora can be read: ${allowed.join(", ")}.`);
          await requireCorpus(database, args.corpus);
        }
        return {
          content: [
            {
              type: "text",
              text: JSON.stringify(await answer(args as never), (_, value) => value ?? undefined),
            },
          ],
        };
      },
    );
  }

  async function page<Item, Shown>(
    listing: Listing<Item>,
    owner: string,
    { limit, cursor }: { limit: number; cursor: string },
    show: (items: Item[]) => Shown[] | Promise<Shown[]>,
  ) {
    const { items, hasMore, last } = (await readPages(database, listing, [owner], limit, cursor))[0]!;
    return { items: await show(items), next: hasMore ? last : undefined };
  }

  async function withQuotes(facts: Fact[]) {
    const best = await readBestEvidence(
      database,
      facts.map(({ id }) => id),
    );
    return facts.map(({ id, subject, relation, object, confidence, evidenceCount }, index) => ({
      ...{ id, subject: briefly(subject), relation, object: briefly(object), confidence, evidenceCount },
      bestEvidence: best[index] && quoteOf(best[index]),
    }));
  }

  tool(
    "list_corpora",
    "Lists the collections of documents, with counts of their documents, entity types and relations.",
    paging,
    (args) =>
      page(corpora(allowed), "", args, (items) =>
        items.map(({ name, counts }) => ({ name, counts: JSON.parse(counts) })),
      ),
  );
  tool(
    "search_entities",
    "Finds people, organisations, places and other entities by name. Prefixes and small misspellings work.",
    { corpus, search, type: z.string().optional(), ...paging },
    async (args) =>
      page(
        await entitiesMatching(database, args.corpus, args.search, args.type),
        args.corpus,
        args,
        (items) =>
          items.map((entity) => ({
            ...briefly(entity),
            aliases: entity.aliases.slice(0, 10),
            mentionCount: entity.mentionCount,
          })),
      ),
  );
  tool(
    "search_passages",
    "Finds the passages that hold some words.",
    { corpus, search, ...paging },
    async (args) =>
      page(await passagesMatching(database, args.corpus, args.search), args.corpus, args, (items) =>
        items.map(({ document, ...passage }) => ({ documentId: document.id, ...passage })),
      ),
  );
  tool(
    "get_facts",
    "Lists an entity's facts, the surest first, each with its best quote. A model extracted them, so check the quote.",
    {
      corpus,
      entityId: z.string(),
      relation: z.string().optional(),
      minConfidence: z.number().min(0).max(1).optional(),
      ...paging,
    },
    async (args) =>
      page(
        factsOfEntity(["subject", "object"], args),
        (await requireEntity(database, args.corpus, args.entityId)).id,
        args,
        withQuotes,
      ),
  );
  tool(
    "get_evidence",
    "Lists every place where a document states a fact, with the exact words.",
    { corpus, factId: z.string(), ...paging },
    async (args) => {
      const [fact] = await readFacts(database, [{ corpus: args.corpus, id: args.factId }]);
      if (!fact)
        throw new SpangraphError("FACT_NOT_FOUND", "The corpus has no such fact; take an id from get_facts.");
      return page(evidenceOfFact(args.corpus), fact.id, args, (items) => items.map(quoteOf));
    },
  );
  tool(
    "find_path",
    "Gives the shortest chain of up to four facts between two entities, or none.",
    { corpus, fromId: z.string(), toId: z.string() },
    async (args) => {
      const [from, to] = [
        await requireEntity(database, args.corpus, args.fromId),
        await requireEntity(database, args.corpus, args.toId),
      ];
      return withQuotes((await shortestPaths(database, from, to, 4, 1, {}))[0]?.facts ?? []);
    },
  );

  const ended = new Promise((resolve) => process.stdin.once("end", resolve));
  await server.connect(new StdioServerTransport());
  await ended;
  await server.close();
}
