import * as entityDrafts from "../../curation/entityDrafts.ts";
import { type OpenDocument, openDocument } from "../../curation/OpenDocument.ts";
import * as drafts from "../../curation/passageDrafts.ts";
import { readExamples } from "../../curation/readExamples.ts";
import { nextReviews } from "../../curation/reviewQueue.ts";
import { viewDocument } from "../../curation/viewDocument.ts";
import { annotate, type Draft, undoAnnotation } from "../../graph/annotate.ts";
import { type AnnotationNode, parseAnnotation, readAnnotation } from "../../graph/annotations.ts";
import { type Rules, rulesOf } from "../../graph/corpora.ts";
import type { Cypher } from "../../graph/Database.ts";
import { annotationsOf, type Entity } from "../../graph/queries/listings.ts";
import { requireEntity } from "../../graph/queries/lookUps.ts";
import { importAnnotations } from "../../jobs/importAnnotations.ts";
import { entityId } from "../../resolution/EntityKey.ts";
import { type Format, parseDataSet } from "../../training/formats/readDataSet.ts";
import { writeDataSet } from "../../training/formats/writeDataSet.ts";
import { hasScope } from "../authorise.ts";
import type { Context } from "../createContext.ts";
import { checkQueue } from "../ingest.ts";
import type { Resolvers } from "../resolverTypes.generated.ts";
import { checkLength, checkRange, fromEnum } from "./checks.ts";

const MAX_REVIEW_ITEMS = 100;

interface Signed {
  corpus: string;
  author?: string | null;
}

function authorOf({ author }: Signed, { key }: Context): string {
  checkLength("author", author?.length ?? 0, 100, "give a name");
  return key?.name ?? (author?.trim().toWellFormed() || "anonymous");
}

/** A mutation that stores the annotation which `draft` makes. */
const storing =
  <Arguments extends Signed>(draft: (args: Arguments, cypher: Cypher, rules: Rules) => Promise<Draft>) =>
  async (_: unknown, args: Arguments, context: Context): Promise<AnnotationNode> => {
    const [annotation] = await annotate(
      context.database,
      args.corpus,
      authorOf(args, context),
      async (cypher, rules) => [await draft(args, cypher, rules)],
    );
    return (await readAnnotation(context.database, args.corpus, annotation!.id))!;
  };

const onDocument = <Arguments extends Signed & { documentId: string }>(
  draft: (args: Arguments, document: OpenDocument, rules: Rules, cypher: Cypher) => Draft | Promise<Draft>,
) =>
  storing<Arguments>(async (args, cypher, rules) =>
    draft(args, await openDocument(cypher, rules, args.documentId), rules, cypher),
  );

const onEntity = <Arguments extends Signed & { id: string }>(
  draft: (args: Arguments, entity: Entity, rules: Rules, cypher: Cypher) => Draft | Promise<Draft>,
) =>
  storing<Arguments>(async (args, cypher, rules) =>
    draft(args, await requireEntity(cypher, args.corpus, args.id), rules, cypher),
  );

const judging = (judge: typeof drafts.judgeFact, verdict: drafts.Verdict) =>
  storing<Signed & { id: string; correction?: drafts.Correction }>(({ id, correction }, cypher, rules) =>
    judge(cypher, rules, id, verdict, correction),
  );

export const annotations: Resolvers = {
  Query: {
    annotations: (_, { corpus, ...args }, { connect }) =>
      connect(annotationsOf("corpus", args), corpus, args),
    disagreements: (_, { corpus, ...page }, { connect }) =>
      connect(annotationsOf("corpus", { state: "OVERRULED" }), corpus, page),
    exportAnnotations: async (_, { corpus, format }, { database }) =>
      writeDataSet(fromEnum<Format>(format), await readExamples(database, await rulesOf(database, corpus))),
  },

  Mutation: {
    acceptFact: judging(drafts.judgeFact, "ACCEPT"),
    rejectFact: judging(drafts.judgeFact, "REJECT"),
    correctFact: judging(drafts.judgeFact, "CORRECT"),
    acceptEvidence: judging(drafts.judgeEvidence, "ACCEPT"),
    rejectEvidence: judging(drafts.judgeEvidence, "REJECT"),
    correctEvidence: judging(drafts.judgeEvidence, "CORRECT"),
    addFact: onDocument((fact, document, rules) => drafts.addFact(document, rules, fact)),
    addMention: onDocument((mention, document, rules) => drafts.addMention(document, rules, mention)),
    changeMention: onDocument(({ to, ...from }, document, rules) =>
      drafts.changeMention(document, rules, from, to),
    ),
    removeMention: onDocument((span, document) => drafts.removeMention(document, span)),
    markComplete: onDocument(async (span, document, rules, cypher) =>
      drafts.markComplete(document, rules, span, (await viewDocument(cypher, rules, document)).shown),
    ),
    mergeEntities: onEntity(async ({ corpus, into }, entity, _, cypher) =>
      entityDrafts.merge(entity, await requireEntity(cypher, corpus, into)),
    ),
    refuseMerge: onEntity(async ({ corpus, into }, entity, _, cypher) =>
      entityDrafts.refuseMerge(entity, await requireEntity(cypher, corpus, into)),
    ),
    splitEntity: onEntity((split, entity, _, cypher) => entityDrafts.split(cypher, entity, split)),
    renameEntity: onEntity(({ name }, entity) => entityDrafts.rename(entity, name)),
    retypeEntity: onEntity(({ type }, entity, rules) => entityDrafts.retype(entity, type, rules)),
    async undoAnnotation(_, { corpus, id }, { database }) {
      await undoAnnotation(database, corpus, id);
      return (await readAnnotation(database, corpus, id))!;
    },
    async importAnnotations(_, { format, files, ...args }, context) {
      const documents = parseDataSet(fromEnum<Format>(format), files);
      await checkQueue(context, documents.length);
      // Changing the ontology is for admins.
      const mayExtend = hasScope(context.key, "admin");
      return importAnnotations(context.service, documents, {
        ...args,
        extendOntology: args.extendOntology && mayExtend,
        author: authorOf(args, context),
      });
    },
    nextReviews: (_, args, context) =>
      nextReviews(
        context.database,
        args.corpus,
        authorOf(args, context),
        args.kind,
        checkRange("limit", args.limit, 1, MAX_REVIEW_ITEMS),
      ),
  },

  Annotation: {
    passages: (node) =>
      parseAnnotation(node).labels?.passages.map(({ start, text }) => ({
        start,
        text,
        end: start + text.length,
      })) ?? [],
    entity(node, _, { entities }) {
      const { decision } = parseAnnotation(node);
      const id =
        decision?.kind === "move"
          ? node.state === "UNDONE"
            ? decision.from
            : entityId(node.corpus, decision.to)
          : decision?.kind === "rename" && decision.entity;
      return id ? entities.load({ corpus: node.corpus, id }) : null;
    },
    overruledBy: async ({ corpus, overruledBy }, _, context) =>
      overruledBy ? ((await context.annotations.load({ corpus, id: overruledBy })) ?? null) : null,
  },

  ReviewItem: {
    document: ({ corpus, documentId }) => ({ corpus, id: documentId }),
    statements: ({ corpus, statements }) => statements.map((statement) => ({ ...statement, corpus })),
  },
};
