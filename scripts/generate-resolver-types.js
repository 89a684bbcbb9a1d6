// Writes the resolvers' types from schema.graphql, so that the compiler holds them to the schema.
import { readFileSync, writeFileSync } from "node:fs";
import { codegen } from "@graphql-codegen/core";
import * as typescript from "@graphql-codegen/typescript";
import * as resolvers from "@graphql-codegen/typescript-resolvers";
import { parse } from "graphql";

const filename = "src/api/resolverTypes.generated.ts";

/** What a resolver returns for each type, where that is not simply the type's fields. */
const mappers = {
  Document: "../graph/listings.ts#DocumentHead",
  Entity: "../graph/listings.ts#Entity",
  Fact: "../graph/listings.ts#Fact",
  Evidence: "../graph/listings.ts#Evidence",
  Job: "../graph/jobs.ts#Job",
  CorpusConnection: "./Connection.ts#Connection<Corpus>",
  DocumentConnection: "./Connection.ts#Connection<DocumentHeadValue>",
  DocumentErrorConnection: "./Connection.ts#Connection<DocumentError>",
  EntityConnection: "./Connection.ts#Connection<EntityValue>",
  FactConnection: "./Connection.ts#Connection<FactValue>",
  EvidenceConnection: "./Connection.ts#Connection<EvidenceValue>",
};

const source = await codegen({
  filename,
  schema: parse(readFileSync("schema.graphql", "utf8")),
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
