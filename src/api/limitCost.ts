import type { ApolloServerPlugin } from "@apollo/server";
import { GraphQLError, getVariableValues } from "graphql";
import { type ComplexityEstimator, getComplexity } from "graphql-query-complexity";
import { DEFAULT_PAGE_SIZE } from "./Connection.ts";

/** A full page of facts, each with a hundred pieces of evidence and all their fields, costs about 2.5 million. */
const MAX_COST = 3_000_000;

/** The most fields that a selection can return. */
const fieldCount: ComplexityEstimator = ({ field, args, childComplexity }) =>
  1 +
  childComplexity *
    (field.args.some(({ name }) => name === "first") ? Math.max(1, args.first ?? DEFAULT_PAGE_SIZE) : 1);

/** Refuses a query whose nested pages could return too much, before any of it runs. */
export const limitCost: ApolloServerPlugin = {
  requestDidStart: async () => ({
    async didResolveOperation({ schema, document, operation, request: { operationName, variables = {} } }) {
      // Apollo itself reports an unknown operation, and variables that do not fit their types.
      if (
        !operation ||
        getVariableValues(schema, operation.variableDefinitions ?? [], variables, { maxErrors: 1 }).errors
      )
        return;
      const cost = getComplexity({
        schema,
        query: document,
        operationName,
        variables,
        estimators: [fieldCount],
      });
      if (cost > MAX_COST) {
        throw new GraphQLError(
          `This query could return ${cost} fields and the limit is ${MAX_COST}; ask for smaller pages.`,
          {
            extensions: { code: "QUERY_TOO_COSTLY", http: { status: 400 } },
          },
        );
      }
    },
  }),
};
