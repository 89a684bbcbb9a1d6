import type { GraphQLFieldResolver, GraphQLSchema } from "graphql";
import { type ApiKey, SCOPES, type Scope } from "../graph/apiKeys.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { Context } from "./createContext.ts";

/** Every other mutation needs write scope, and every query and subscription read scope. */
const FOR_ADMINS = [
  "updateCorpus",
  "deleteCorpus",
  "retrain",
  "activateModel",
  "rollBackModel",
  "reextractCorpus",
];

export const mayUse = (key: ApiKey | undefined, corpus: string) => key?.corpora?.includes(corpus) ?? true;

export const hasScope = (key: ApiKey | undefined, scope: Scope) =>
  !key || SCOPES.indexOf(key.scope) >= SCOPES.indexOf(scope);

export function authorise(key: ApiKey | undefined, scope: Scope, corpus?: string): void {
  if (key && !hasScope(key, scope)) {
    throw new SpangraphError(
      "FORBIDDEN",
      `This needs a key with ${scope} scope, and ${JSON.stringify(key.name)} has ${key.scope}.`,
    );
  }
  if (corpus !== undefined && !mayUse(key, corpus)) {
    throw new SpangraphError(
      "FORBIDDEN",
      `The key ${JSON.stringify(key!.name)} does not cover the corpus ${JSON.stringify(corpus.slice(0, 200))}.`,
    );
  }
}

/**
 * Checks the scope and the corpus of each root field. Nothing below one leads out of its corpus. The fields that
 * take a job's id or a model's version check the corpus of what they find.
 */
export function withAuthorisation(schema: GraphQLSchema): GraphQLSchema {
  for (const type of [schema.getQueryType()!, schema.getMutationType()!, schema.getSubscriptionType()!]) {
    for (const field of Object.values(type.getFields())) {
      const scope = type.name !== "Mutation" ? "read" : FOR_ADMINS.includes(field.name) ? "admin" : "write";
      const entry = field.subscribe ? "subscribe" : "resolve";
      const resolve: GraphQLFieldResolver<unknown, Context> = field[entry]!;
      field[entry] = (source, args, context: Context, info) => {
        authorise(
          context.key,
          scope,
          field.name === "corpus" ? args.name : (args.corpus ?? args.input?.corpus),
        );
        return resolve(source, args, context, info);
      };
    }
  }
  return schema;
}
