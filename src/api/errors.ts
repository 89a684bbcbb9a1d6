import { unwrapResolverError } from "@apollo/server/errors";
import type { ErrorRequestHandler } from "express";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import type { Failure } from "../documents/DocumentInput.ts";
import { SpangraphError } from "../SpangraphError.ts";

export const MAX_BODY_MEGABYTES = 64;

const STATUSES: Record<string, number> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  HOST_REFUSED: 403,
  ORIGIN_REFUSED: 403,
  NOT_FOUND: 404,
  CORPUS_NOT_FOUND: 404,
  BODY_TOO_LARGE: 413,
  QUEUE_FULL: 429,
  INTERNAL_SERVER_ERROR: 500,
  NEO4J_UNREACHABLE: 503,
};

/** What a caller is told. The details of a failure that is not theirs go only to `onError`. */
function explain(cause: unknown, onError: (error: unknown) => void): Failure {
  if (cause instanceof SpangraphError) return cause;
  if (cause instanceof Error && cause.name === "AbortError")
    return { code: "ABORTED", message: "The caller hung up, or the service is stopping." };
  // Express's body parsers give their errors a status.
  const { status = 500 } = cause as { status?: number };
  if (status === 413)
    return {
      code: "BODY_TOO_LARGE",
      message: `A request may have ${MAX_BODY_MEGABYTES} MB; send the documents in parts.`,
    };
  if (status < 500)
    return {
      code: "BAD_REQUEST",
      message: 'The body must be JSON in UTF-8, such as {"query": "{ model { name } }"}.',
    };
  onError(cause);
  return { code: "INTERNAL_SERVER_ERROR", message: "The request failed; the service's log has the reason." };
}

export function formatError(
  formatted: GraphQLFormattedError,
  error: unknown,
  onError: (error: unknown) => void,
): GraphQLFormattedError {
  const cause = unwrapResolverError(error);
  if (cause instanceof GraphQLError)
    return { ...formatted, extensions: { code: formatted.extensions?.code ?? "BAD_REQUEST" } };
  const { code, message } = explain(cause, onError);
  return { ...formatted, message, extensions: { code } };
}

/** Answers in the shape of a GraphQL error. A stream that has begun is cut off, so that it cannot pass for whole. */
export function answerErrors(onError: (error: unknown) => void): ErrorRequestHandler {
  return (error, _request, response, _next) => {
    if (response.destroyed) return;
    const { code, message } = explain(error, onError);
    if (response.headersSent) response.destroy();
    else response.status(STATUSES[code] ?? 400).json({ errors: [{ message, extensions: { code } }] });
  };
}
