import { findCommunities } from "../../graph/queries/communities.ts";
import type { Entity } from "../../graph/queries/listings.ts";
import { requireEntity } from "../../graph/queries/lookUps.ts";
import { matchPattern } from "../../graph/queries/patterns.ts";
import { suggestMerges } from "../../graph/queries/suggestions.ts";
import { neighbourhood, shortestPaths } from "../../graph/queries/traversals.ts";
import { symmetricRelations } from "../../networks/Ontology.ts";
import { labelsOf } from "../../resolution/CorpusOntology.ts";
import { SpangraphError } from "../../SpangraphError.ts";
import { connectList, connectPage, MAX_PAGE_SIZE, readPageArguments } from "../Connection.ts";
import type { Resolvers } from "../resolverTypes.generated.ts";
import { checkConfidence, checkRange } from "./checks.ts";

const LIMITS = { depth: 4, pathLength: 6, paths: 100 };

export interface Community {
  members: Entity[];
}

export interface Match {
  corpus: string;
  id: string;
  factIds: string[];
}

function stillThere<T>(value: T | null): T {
  if (value !== null) return value;
  throw new SpangraphError("GRAPH_CHANGED", "A match was deleted during this query; send the query again.");
}

export const traversals: Resolvers = {
  Query: {
    async neighbourhood(_, args, { database }) {
      const [depth, limit] = [
        checkRange("depth", args.depth, 1, LIMITS.depth),
        checkRange("limit", args.limit, 1, MAX_PAGE_SIZE),
      ];
      return neighbourhood(
        database,
        await requireEntity(database, args.corpus, args.id),
        depth,
        limit,
        checkConfidence(args),
      );
    },
    async paths(_, { corpus, from, to, ...args }, { database }) {
      const [maxLength, limit] = [
        checkRange("maxLength", args.maxLength, 1, LIMITS.pathLength),
        checkRange("limit", args.limit, 1, LIMITS.paths),
      ];
      const [start, end] = await Promise.all([
        requireEntity(database, corpus, from),
        requireEntity(database, corpus, to),
      ]);
      return shortestPaths(database, start, end, maxLength, limit, checkConfidence(args));
    },
    async matches(_, { corpus, pattern, ...args }, { database, rulesOf }) {
      const rules = await rulesOf(corpus);
      const found = rules
        ? await matchPattern(
            database,
            corpus,
            pattern,
            symmetricRelations(labelsOf(rules.ontology)),
            checkConfidence(args).minConfidence,
          )
        : [];
      const matches = Array.from(found, ([id, factIds]): Match => ({ corpus, id, factIds }));
      return connectList(
        matches.sort((a, b) => (a.id < b.id ? -1 : 1)),
        args,
        ({ id }) => id,
      );
    },
    communities: async (_, { corpus, ...page }, { database }) =>
      connectList(
        (await findCommunities(database, corpus)).map((members) => ({ members })),
        page,
      ),
    async suggestedMerges(_, { corpus, ...request }, { database, rulesOf }) {
      const { first, after } = readPageArguments(request);
      const rules = await rulesOf(corpus);
      const page = rules
        ? await suggestMerges(database, rules, first, after)
        : { items: [], last: undefined, hasMore: false };
      return connectPage(
        async () => page,
        async () => page.items.length,
      );
    },
  },

  Match: {
    entity: async ({ corpus, id }, _, { entities }) => stillThere(await entities.load({ corpus, id })),
    facts: ({ corpus, factIds }, _, { facts }) =>
      factIds.map(async (id) => stillThere(await facts.load({ corpus, id }))),
  },

  Community: {
    size: ({ members }) => members.length,
    entities: ({ members }, page) => connectList(members, page),
  },
};
