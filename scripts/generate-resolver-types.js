// Writes the resolvers' types from schema.graphql, so that the compiler holds them to the schema.
import { readFileSync, writeFileSync } from "node:fs";
import { codegen } from "@graphql-codegen/core";
import * as typescript from "@graphql-codegen/typescript";
import * as resolvers from "@graphql-codegen/typescript-resolvers";
import { parse } from "graphql";

const filename = "src/api/resolverTypes.generated.ts";

/** What a resolver returns for each type, where that is not simply the type's fields. */
const mappers = {
  Annotation: "../graph/annotations.ts#AnnotationNode",
  Community: "./resolvers/traversals.ts#Community",
  Conflict: "../graph/queries/facts.ts#Fact",
  Corpus: "../graph/corpora.ts#Corpus",
  Document: "../graph/queries/listings.ts#DocumentName",
  Entity: "../graph/queries/listings.ts#Entity",
  Evidence: "../graph/queries/listings.ts#Evidence",
  Fact: "../graph/queries/facts.ts#Fact",
  Job: "../graph/jobs.ts#Job",
  Match: "./resolvers/traversals.ts#Match",
  ModelVersion: "./resolvers/models.ts#Version",
  Passage: "../graph/queries/search.ts#Passage",
  Relation: "../networks/Ontology.ts#Relation",
  EntityType: "./resolvers/corpora.ts#EntityType",
  ReviewItem: "../curation/reviewQueue.ts#ReviewItem",
  Scores: "../training/Scores.ts#Scores",
  Training: "./resolvers/jobs.ts#Training",
};

const schema = readFileSync("schema.graphql", "utf8");
for (const [, item] of schema.matchAll(/^type (\w+)Connection /gm)) {
  mappers[`${item}Connection`] = `./Connection.ts#Connection<ResolversTypes["${item}"]>`;
}

const source = await codegen({
  filename,
  schema: parse(schema),
  documents: [],
  plugins: [{ typescript: {} }, { resolvers: {} }],
  pluginMap: { typescript, resolvers },
  config: {
    mappers,
    mapperTypeSuffix: "Value",
    contextType: "./createContext.ts#Context",
    useTypeImports: true,
    enumsAsTypes: true,
  },
});
writeFileSync(filename, source);
