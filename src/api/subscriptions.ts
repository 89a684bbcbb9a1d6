import type { Request, RequestHandler, Response } from "express";
import {
  type ExecutionResult,
  GraphQLError,
  type GraphQLSchema,
  getOperationAST,
  OperationTypeNode,
  parse,
  validate,
} from "graphql";
import { createHandler } from "graphql-sse/lib/use/express";
import { SpangraphError } from "../SpangraphError.ts";
import type { Context } from "./createContext.ts";
import { formatError } from "./errors.ts";
import { limitQuery, MAX_QUERY_TOKENS } from "./limitQuery.ts";

const MAX_SUBSCRIPTIONS = 500;

/** Subscriptions, as server-sent events. They do not pass through Apollo, so its checks are made here too. */
export function subscriptions(
  schema: GraphQLSchema,
  contextOf: (request: Request, response: Response) => Context,
  onError: (error: unknown) => void,
): RequestHandler {
  let open = 0;
  const formatted = (errors: readonly GraphQLError[]) =>
    errors.map((error) => {
      const { message, extensions, path } = formatError(error.toJSON(), error, onError);
      return new GraphQLError(message, { extensions, path });
    });
  const handler = createHandler({
    schema,
    // One stream for each subscription; the protocol's other mode would share one among callers.
    authenticate: () => "",
    onSubscribe({ raw }, { query, operationName, variables }) {
      try {
        const document = parse(String(query), { maxTokens: MAX_QUERY_TOKENS });
        const errors = validate(schema, document);
        if (errors.length > 0) return { data: null, errors: formatted(errors) };
        if (getOperationAST(document, operationName)?.operation !== OperationTypeNode.SUBSCRIPTION) {
          throw new GraphQLError("Only a subscription is sent as events; ask for application/json.");
        }
        limitQuery(schema, document, operationName ?? undefined, variables ?? undefined);
        return {
          schema,
          document,
          operationName,
          variableValues: variables,
          contextValue: contextOf(raw, raw.res!) as never,
        };
      } catch (error) {
        if (error instanceof GraphQLError) return { data: null, errors: formatted([error]) };
        throw error;
      }
    },
    onNext: (_context, _request, result) =>
      result.errors ? { ...(result as ExecutionResult), errors: formatted(result.errors) } : result,
  });

  return async (request, response, next) => {
    if (!/^text\/event-stream/.test(request.get("accept") ?? "")) return next();
    if (open >= MAX_SUBSCRIPTIONS)
      throw new SpangraphError(
        "TOO_MANY_SUBSCRIPTIONS",
        `${open} subscriptions are open; close some, or poll the job.`,
      );
    open++;
    await handler(request, response).finally(() => open--);
  };
}
