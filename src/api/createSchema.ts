import { readFileSync } from "node:fs";
import { makeExecutableSchema } from "@graphql-tools/schema";
import type { GraphQLSchema } from "graphql";
import { withAuthorisation } from "./authorise.ts";
import { annotations } from "./resolvers/annotations.ts";
import { corpora } from "./resolvers/corpora.ts";
import { documents } from "./resolvers/documents.ts";
import { facts } from "./resolvers/facts.ts";
import { jobs } from "./resolvers/jobs.ts";
import { models } from "./resolvers/models.ts";
import { traversals } from "./resolvers/traversals.ts";

export function createSchema(): GraphQLSchema {
  const typeDefs = readFileSync(new URL("../../schema.graphql", import.meta.url), "utf8");
  return withAuthorisation(
    makeExecutableSchema({
      typeDefs,
      resolvers: [annotations, corpora, documents, facts, jobs, models, traversals],
    }),
  );
}
