import { type ApolloServer, HeaderMap } from "@apollo/server";
import type { Request, RequestHandler, Response } from "express";
import type { Context } from "./createContext.ts";

/** Hands a POST to Apollo. The schema has no `@defer` or `@stream`, so an answer is one piece. */
export function answerOperations(
  apollo: ApolloServer<Context>,
  contextOf: (request: Request, response: Response) => Context,
): RequestHandler {
  return async (request, response) => {
    const sent = new HeaderMap(Object.entries(request.headers).map(([name, value]) => [name, String(value)]));
    const {
      status = 200,
      headers,
      body,
    } = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { method: "POST", headers: sent, search: "", body: request.body },
      context: async () => contextOf(request, response),
    });
    if (body.kind !== "complete") throw new Error("Apollo answered in parts.");
    response.setHeaders(headers).status(status).send(body.string);
  };
}
