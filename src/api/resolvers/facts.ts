import { evidenceId } from "../../curation/evidenceId.ts";
import { isFiltered } from "../../graph/queries/documentFilter.ts";
import { conflicts, factsOfCorpus, factsOfEntity } from "../../graph/queries/facts.ts";
import {
  documentsOfEntity,
  type Evidence,
  entitiesOfCorpus,
  evidenceOfFact,
  mentionsOfEntity,
  mostConnected,
} from "../../graph/queries/listings.ts";
import { ROLES } from "../../graph/queries/patterns.ts";
import { entitiesMatching } from "../../graph/queries/search.ts";
import { documentUid } from "../../graph/StoredDocument.ts";
import type { Resolvers } from "../resolverTypes.generated.ts";
import { checkConfidence, checkFilter, checkSearch } from "./checks.ts";
import { totalOf } from "./corpora.ts";

const spanOf = (part: "quote" | "subject" | "object", index: number) => (evidence: Evidence) => ({
  text: evidence[part],
  start: evidence.offsets[2 * index]!,
  end: evidence.offsets[2 * index + 1]!,
});

export const facts: Resolvers = {
  Query: {
    entity: (_, { corpus, id }, { entities }) => entities.load({ corpus, id }),
    async entities(_, { corpus, search, type, ...page }, { connect, database, corpora }) {
      if (search?.trim())
        return connect(await entitiesMatching(database, corpus, checkSearch(search), type), corpus, page);
      return {
        ...connect(entitiesOfCorpus(type), corpus, page),
        totalCount: async () => totalOf(await corpora.load(corpus), "type", type),
      };
    },
    mostConnected: (_, { corpus, type, ...page }, { connect, corpora }) => ({
      ...connect(mostConnected(type), corpus, page),
      totalCount: async () => totalOf(await corpora.load(corpus), "type", type),
    }),
    fact: (_, { corpus, id }, context) => context.facts.load({ corpus, id }),
    async facts(_, args, { connect, database, corpora }) {
      const filter = { ...checkConfidence(args), ...checkFilter(args.statedIn) };
      const connection = connect(await factsOfCorpus(database, args.corpus, filter), args.corpus, args);
      if (isFiltered(filter) || args.minConfidence) return connection;
      return {
        ...connection,
        totalCount: async () => totalOf(await corpora.load(args.corpus), "relation", args.relation),
      };
    },
    async conflicts(_, { corpus, relation, ...page }, { connect, rulesOf }) {
      const single =
        (await rulesOf(corpus))?.ontology.relations.filter(
          ({ name, singleValued }) => singleValued && name === (relation ?? name),
        ) ?? [];
      return connect(conflicts(single.map(({ name }) => name)), corpus, page);
    },
  },

  Entity: {
    factCount: async ({ id }, _, { factCounts }) => (await factCounts.load(id)) ?? 0,
    facts: ({ id }, args, { connect }) =>
      connect(
        factsOfEntity(ROLES[args.direction ?? "BOTH"], {
          ...checkConfidence(args),
          ...checkFilter(args.statedIn),
        }),
        id,
        args,
      ),
    mentions: ({ id, mentionCount }, page, { connect }) => ({
      ...connect(mentionsOfEntity, id, page),
      totalCount: async () => mentionCount,
    }),
    documents: ({ id }, page, { connect }) => connect(documentsOfEntity, id, page),
  },

  Fact: {
    quoteCount: async ({ id }, _, { summaries }) => (await summaries.load(id))?.quotes ?? 0,
    firstStated: async ({ id }, _, { summaries }) => (await summaries.load(id))?.first ?? null,
    lastStated: async ({ id }, _, { summaries }) => (await summaries.load(id))?.last ?? null,
    evidence: ({ id, corpus, evidenceCount }, page, { connect }) => ({
      ...connect(evidenceOfFact(corpus), id, page),
      totalCount: async () => evidenceCount,
    }),
  },

  Conflict: {
    facts: ({ subject, relation }, page, { connect }) =>
      connect(factsOfEntity(["subject"], { relation }), subject.id, page),
  },

  Evidence: {
    id: ({ corpus, documentId, relation, quote, offsets }) =>
      evidenceId(documentUid(corpus, documentId), relation, quote, offsets),
    document: ({ corpus, documentId, documentTitle }) => ({
      corpus,
      id: documentId,
      title: documentTitle ?? null,
    }),
    quote: spanOf("quote", 0),
    subject: spanOf("subject", 1),
    object: spanOf("object", 2),
    annotation: async ({ corpus, annotation }, _, { annotations }) =>
      annotation ? ((await annotations.load({ corpus, id: annotation })) ?? null) : null,
    fact: ({ corpus, fact }, _, context) => context.facts.load({ corpus, id: fact }),
  },
};
