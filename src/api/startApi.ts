import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { ApolloServer } from "@apollo/server";
import { unwrapResolverError } from "@apollo/server/errors";
import {
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { ApolloServerPluginDrainHttpServer } from "@apollo/server/plugin/drainHttpServer";
import { expressMiddleware } from "@as-integrations/express5";
import express, { type ErrorRequestHandler } from "express";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import type { Extractor } from "../extraction/Extractor.ts";
import { isConnectionError } from "../graph/Database.ts";
import { planReads } from "../graph/planReads.ts";
import type { Service } from "../jobs/startService.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { type Context, createContext } from "./createContext.ts";
import { guardAccess, isLoopback, refuse } from "./guardAccess.ts";
import { limitCost } from "./limitCost.ts";
import { resolvers } from "./resolvers.ts";

const MAX_BODY_MEGABYTES = 64;
/** In the query's own text; variables are not counted. Enough for a thousand documents written inline. */
const MAX_QUERY_TOKENS = 15_000;

export interface ApiOptions {
  host: string;
  /** 0 takes any free port. */
  port: number;
  apiKey?: string;
  /** `pcnn` models, for `classifyRelation`. */
  classifiers?: readonly Extractor[];
  /** Told of failures whose details are kept from the caller. */
  onError(error: unknown): void;
}

export interface Api {
  url: string;
  /** Lets the requests under way finish. */
  close(): Promise<void>;
}

function formatError(
  formatted: GraphQLFormattedError,
  error: unknown,
  onError: ApiOptions["onError"],
): GraphQLFormattedError {
  const cause = unwrapResolverError(error);
  const coded = (code: string, message: string) => ({ ...formatted, message, extensions: { code } });
  if (cause instanceof SpangraphError) return coded(cause.code, cause.message);
  if (cause instanceof GraphQLError) return formatted;
  if (cause instanceof Error && cause.name === "AbortError") return coded("ABORTED", "The caller hung up.");
  onError(cause);
  if (isConnectionError(cause))
    return coded("NEO4J_UNREACHABLE", "Neo4j cannot be reached; try again once it is back.");
  return coded("INTERNAL_SERVER_ERROR", "The request failed; the service's log has the reason.");
}

const refuseBody: ErrorRequestHandler = (error: { status?: number }, _request, response, _next) => {
  if (error.status === 413) {
    refuse(
      response,
      413,
      "BODY_TOO_LARGE",
      `A request may have ${MAX_BODY_MEGABYTES} MB; send the documents in parts.`,
    );
  } else {
    refuse(
      response,
      400,
      "BAD_REQUEST",
      'The body must be JSON in UTF-8, such as {"query": "{ model { name } }"}.',
    );
  }
};

export function checkAddress({ host, apiKey }: Pick<ApiOptions, "host" | "apiKey">): void {
  if (!isLoopback(host) && !apiKey) {
    throw new SpangraphError(
      "API_KEY_REQUIRED",
      `Other machines could reach ${host}; set SPANGRAPH_API_KEY, or listen on 127.0.0.1.`,
    );
  }
}

export async function startApi(service: Service, options: ApiOptions): Promise<Api> {
  const { host, port, apiKey, onError } = options;
  checkAddress(options);
  const app = express().disable("x-powered-by").disable("etag");
  const httpServer = createServer(app);
  const apollo = new ApolloServer<Context>({
    typeDefs: await readFile(new URL("../../schema.graphql", import.meta.url), "utf8"),
    resolvers,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    parseOptions: { maxTokens: MAX_QUERY_TOKENS },
    maxRecursiveSelections: MAX_QUERY_TOKENS,
    formatError: (formatted, error) => formatError(formatted, error, onError),
    plugins: [
      limitCost,
      ApolloServerPluginDrainHttpServer({ httpServer }),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();

  app.use(guardAccess(apiKey));
  app.get(["/", "/graphql"], (_request, response) => {
    response
      .type("text")
      .send('Spangraph is running. POST a JSON body such as {"query": "{ model { name } }"} to /graphql.\n');
  });
  app.post(
    "/graphql",
    express.json({ limit: `${MAX_BODY_MEGABYTES}mb` }),
    refuseBody,
    expressMiddleware(apollo, {
      async context({ res }) {
        const hungUp = new AbortController();
        res.once("close", () => res.writableEnded || hungUp.abort());
        return createContext(service, options.classifiers ?? [], hungUp.signal);
      },
    }),
  );

  await once(httpServer.listen(port, host), "listening").catch(async (cause: NodeJS.ErrnoException) => {
    await apollo.stop();
    throw cause.code === "EADDRINUSE"
      ? new SpangraphError(
          "PORT_TAKEN",
          `Port ${port} is taken; stop what uses it, or choose another with --port.`,
          { cause },
        )
      : new SpangraphError(
          "ADDRESS_UNUSABLE",
          `Could not listen on ${host}:${port} (${cause.code}); choose another --host or --port.`,
          { cause },
        );
  });
  await planReads(service.database).catch(onError);
  const address = `${isIPv6(host) ? `[${host}]` : host}:${(httpServer.address() as AddressInfo).port}`;
  return { url: `http://${address}/graphql`, close: () => apollo.stop() };
}
