import { viewDocument } from "../../curation/viewDocument.ts";
import { overlap } from "../../documents/Span.ts";
import { presentExtraction } from "../../extraction/presentExtraction.ts";
import { documentsOfCorpus } from "../../graph/queries/documentFilter.ts";
import { annotationsOf, type DocumentHead, type DocumentName } from "../../graph/queries/listings.ts";
import { passagesMatching } from "../../graph/queries/search.ts";
import { ascendingRank } from "../../graph/ranks.ts";
import { documentUid } from "../../graph/StoredDocument.ts";
import { deleteDocuments } from "../../graph/tasks.ts";
import { SpangraphError } from "../../SpangraphError.ts";
import { connectList } from "../Connection.ts";
import type { Context } from "../createContext.ts";
import type { Resolvers } from "../resolverTypes.generated.ts";
import { checkConfidence, checkFilter, checkLength, checkSearch } from "./checks.ts";

/** Each piece of evidence can repeat its whole document, and a reply must fit in one string. */
const MAX_REPLY_TEXT_LENGTH = 200_000_000;

async function present<Value>({ id }: DocumentName, loading: Promise<Value | null>): Promise<Value> {
  const value = await loading;
  if (value !== null) return value;
  throw new SpangraphError(
    "DOCUMENT_DELETED",
    `Document ${JSON.stringify(id)} was deleted during this query; send the query again.`,
  );
}

function spend(context: Context, text: string): string {
  context.textLength += text.length;
  checkLength(
    "The documents' text in this reply",
    context.textLength,
    MAX_REPLY_TEXT_LENGTH,
    "fetch each document once",
  );
  return text;
}

async function open(name: DocumentName, context: Context) {
  const opened = await present(name, context.opened.load({ corpus: name.corpus, id: name.id }));
  spend(context, opened.document.text);
  return opened;
}

/** A field that the document may have come with, and is otherwise looked up. */
const headField =
  <Field extends keyof DocumentHead>(field: Field) =>
  async (document: DocumentName, _: unknown, { documents }: Context) =>
    (
      (field in document
        ? document
        : await present(document, documents.load(documentUid(document.corpus, document.id)))) as DocumentHead
    )[field];

const within = ({ start, end }: { start?: number | null; end?: number | null }) => ({
  start: start ?? 0,
  end: end ?? Number.POSITIVE_INFINITY,
});

export const documents: Resolvers = {
  Query: {
    document: (_, { corpus, id }, context) => context.documents.load(documentUid(corpus, id)),
    documents: (_, { corpus, where, ...page }, { connect }) =>
      connect(documentsOfCorpus(checkFilter(where)), corpus, page),
    passages: async (_, { corpus, search, ...page }, { connect, database }) =>
      connect(await passagesMatching(database, corpus, checkSearch(search)), corpus, page),
  },

  Mutation: {
    deleteDocument: (_, { corpus, id }, { database }) => deleteDocuments(database, corpus, [id]),
  },

  Document: {
    title: async (document, args, context) => (await headField("title")(document, args, context)) ?? null,
    date: headField("date"),
    subject: headField("subject"),
    metadata: headField("metadata"),
    pages: headField("pages"),
    unreadableLanguage: headField("language"),
    text: async (document, _, context) =>
      spend(context, await present(document, context.texts.load(documentUid(document.corpus, document.id)))),
    async extraction(name, args, context) {
      const { document } = await open(name, context);
      return presentExtraction(document.text, document.extraction, checkConfidence(args).minConfidence ?? 0);
    },
    async mentions(name, args, context) {
      const { document, rules } = await open(name, context);
      const { mentions } = await viewDocument(context.database, rules, document);
      return connectList(
        mentions.filter((mention) => overlap(mention, within(args))),
        args,
        ({ start, end }) => ascendingRank(start, ascendingRank(end)),
      );
    },
    async evidence(name, args, context) {
      const { document, rules } = await open(name, context);
      const { evidence } = await viewDocument(
        context.database,
        rules,
        document,
        checkConfidence(args).minConfidence ?? undefined,
      );
      const inside = evidence.filter(({ offsets: [start = 0, end = 0] }) =>
        overlap({ start, end }, within(args)),
      );
      return connectList(
        inside.map((each) => ({ ...each, corpus: name.corpus })),
        args,
        ({ offsets, rank }) => ascendingRank(offsets[0]!, rank),
      );
    },
    annotations: ({ corpus, id }, page, { connect }) =>
      connect(annotationsOf("document", {}), documentUid(corpus, id), page),
  },

  Passage: { end: ({ start, text }) => start + text.length },
};
