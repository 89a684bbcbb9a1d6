import { classifyRelation } from "../extraction/classifyRelation.ts";
import type { Extractor } from "../extraction/Extractor.ts";
import { presentExtraction } from "../extraction/presentExtraction.ts";
import * as listings from "../graph/listings.ts";
import { documentUid } from "../graph/projectDocument.ts";
import { deleteDocument } from "../graph/tasks.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { Resolvers } from "./resolverTypes.generated.ts";

// In UTF-16 code units. `extract` goes ahead of ingestion, so it must stay a matter of seconds.
const MAX_EXTRACT_LENGTH = 500_000;
const MAX_CLASSIFY_LENGTH = 10_000;
const MAX_SEARCH_LENGTH = 500;
/** Each piece of evidence can repeat its whole document, and a reply must fit in one string. */
const MAX_REPLY_TEXT_LENGTH = 200_000_000;

const ROLES = { OUTGOING: ["subject"], INCOMING: ["object"], BOTH: ["subject", "object"] } as const;

function checkLength(name: string, length: number, limit: number, remedy: string): void {
  if (length > limit) {
    throw new SpangraphError(
      "TEXT_TOO_LONG",
      `${name} has ${length} characters and the limit is ${limit}; ${remedy}.`,
    );
  }
}

function checkConfidence<Arguments extends { minConfidence?: number | null }>(args: Arguments): Arguments {
  const confidence = args.minConfidence ?? 0;
  if (confidence >= 0 && confidence <= 1) return args;
  throw new SpangraphError("CONFIDENCE_INVALID", `minConfidence is ${confidence}; it must be from 0 to 1.`);
}

/** A caller names a model that is being served, and never a path. */
function findModel(models: readonly Extractor[], wanted: string): Extractor {
  const found = models.find(({ model }) => model.name === wanted || model.version === wanted);
  if (found) return found;
  const names = models.map(({ model }) => JSON.stringify(model.name)).join(", ");
  throw new SpangraphError(
    "MODEL_NOT_FOUND",
    `This service does not run the model ${JSON.stringify(wanted)}; it runs ${names}.`,
  );
}

async function loadPart<Value>(
  loader: { load(uid: string): Promise<Value | null> },
  { corpus, id }: listings.DocumentHead,
): Promise<Value> {
  const value = await loader.load(documentUid(corpus, id));
  if (value !== null) return value;
  throw new SpangraphError(
    "DOCUMENT_DELETED",
    `Document ${JSON.stringify(id)} was deleted during this query; send the query again.`,
  );
}

const spanOf = (part: "quote" | "subject" | "object", index: number) => (evidence: listings.Evidence) => ({
  text: evidence[part],
  start: evidence.offsets[2 * index]!,
  end: evidence.offsets[2 * index + 1]!,
});

export const resolvers: Resolvers = {
  Query: {
    async extract(_, args, { models, signal }) {
      const { text, model, minConfidence } = checkConfidence(args);
      const extractor = model == null ? models[0]! : findModel(models, model);
      checkLength("text", text.length, MAX_EXTRACT_LENGTH, "send it through ingestCorpus");
      const extraction = await extractor.extract(text, { urgent: true, signal });
      return presentExtraction(text, extraction, minConfidence ?? extractor.model.threshold);
    },
    classifyRelation(_, { model, ...question }, { models, signal }) {
      const classifier =
        model == null
          ? models.find((each) => each.model.network.architecture === "pcnn")
          : findModel(models, model);
      if (!classifier)
        throw new SpangraphError(
          "MODEL_NOT_FOUND",
          "This service has no pcnn model; start it with --classifier FOLDER.",
        );
      checkLength(
        "text",
        question.text.length,
        MAX_CLASSIFY_LENGTH,
        "send only the passage that holds the pair",
      );
      return classifyRelation(classifier, question, { urgent: true, signal });
    },
    model(_, __, { service }) {
      const { model, device } = service.extractor;
      const { types, relations } = model.ontology;
      return { ...model, device, types, relations: relations.map(({ name }) => name) };
    },
    job: (_, { id }, { jobs }) => jobs.load(id),
    corpora: (_, page, { connect }) => connect(listings.corpora, "", page),
    document: (_, { corpus, id }, { documents }) => documents.load(documentUid(corpus, id)),
    documents: (_, { corpus, ...page }, { connect }) => connect(listings.documentsOfCorpus, corpus, page),
    entity: (_, key, { entities }) => entities.load({ ...key }),
    entities(_, { corpus, search, type, ...page }, { connect }) {
      if (!search?.trim()) return connect(listings.entitiesOfCorpus(type), corpus, page);
      checkLength("search", search.length, MAX_SEARCH_LENGTH, "search for a name");
      return connect(listings.entitiesMatching(corpus, search, type), corpus, page);
    },
    facts: (_, args, { connect }) =>
      connect(listings.factsOfCorpus(checkConfidence(args)), args.corpus, args),
  },

  Mutation: {
    ingestCorpus: (_, { input }, { service }) => service.ingest(input.corpus, input.documents),
    deleteDocument: (_, { corpus, id }, { service }) => deleteDocument(service.database, corpus, id),
  },

  Job: {
    errors: ({ id }, page, { connect }) => connect(listings.errorsOfJob, id, page),
  },

  Document: {
    async text(document, _, context) {
      const text = await loadPart(context.texts, document);
      context.textLength += text.length;
      checkLength(
        "The documents' text in this reply",
        context.textLength,
        MAX_REPLY_TEXT_LENGTH,
        "fetch each document once",
      );
      return text;
    },
    async extraction(document, args, { texts, extractions }) {
      const minConfidence = checkConfidence(args).minConfidence ?? 0;
      const [text, extraction] = await Promise.all([
        loadPart(texts, document),
        loadPart(extractions, document),
      ]);
      return presentExtraction(text, extraction, minConfidence);
    },
  },

  Entity: {
    facts: ({ id }, args, { connect }) =>
      connect(listings.factsOfEntity(ROLES[args.direction ?? "BOTH"], checkConfidence(args)), id, args),
  },

  Fact: {
    quoteCount: async ({ id }, _, { quoteCounts }) => (await quoteCounts.load(id)) ?? 0,
    evidence: ({ id, corpus, evidenceCount }, page, { connect }) => ({
      ...connect(listings.evidenceOfFact(corpus), id, page),
      totalCount: async () => evidenceCount,
    }),
  },

  Evidence: {
    document: ({ corpus, documentId, documentTitle }) => ({
      corpus,
      id: documentId,
      title: documentTitle ?? null,
    }),
    quote: spanOf("quote", 0),
    subject: spanOf("subject", 1),
    object: spanOf("object", 2),
  },
};
