import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { ApolloServer, type ApolloServerPlugin } from "@apollo/server";
import {
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { ApolloServerPluginDrainHttpServer } from "@apollo/server/plugin/drainHttpServer";
import cors from "cors";
import express, { type Request, type Response } from "express";
import { GraphQLError, OperationTypeNode } from "graphql";
import type { Logger } from "pino";
import { countTasks } from "../graph/jobs.ts";
import { planReads } from "../graph/queries/planReads.ts";
import type { Service } from "../jobs/startService.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { authenticate, guardOrigin, isLoopback, watchKeys } from "./access.ts";
import { answerOperations } from "./answerOperations.ts";
import { type Context, createContext, type Settings } from "./createContext.ts";
import { createSchema } from "./createSchema.ts";
import { answerErrors, formatError, MAX_BODY_MEGABYTES } from "./errors.ts";
import { limitQuery, MAX_QUERY_TOKENS } from "./limitQuery.ts";
import { observe } from "./observe.ts";
import { subscriptions } from "./subscriptions.ts";
import { transfers } from "./transfers.ts";

const STUDIO = fileURLToPath(new URL("../../dist/studio", import.meta.url));
const HEADERS = {
  "content-security-policy":
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
};
const READY_TIMEOUT_MS = 2000;

export interface ApiOptions extends Settings {
  host: string;
  /** 0 takes any free port. */
  port: number;
  /** A key with admin scope, beside those in the database. */
  apiKey?: string;
  /** The origins of other web pages that may use the API. */
  allowOrigin?: string[];
  log?: Logger;
  /** Told of failures whose details are kept from the caller. */
  onError(error: unknown): void;
}

export interface Api {
  url: string;
  hasKeys: boolean;
  /** Ends subscriptions, and lets other requests finish. */
  close(): Promise<void>;
}

const limits: ApolloServerPlugin = {
  requestDidStart: async () => ({
    async didResolveOperation({ schema, document, operation, request }) {
      if (operation?.operation === OperationTypeNode.SUBSCRIPTION) {
        throw new GraphQLError(
          'A subscription is sent as events; add the header "Accept: text/event-stream".',
          { extensions: { code: "BAD_REQUEST", http: { status: 400 } } },
        );
      }
      limitQuery(schema, document, request.operationName, request.variables);
    },
  }),
};

async function listen(server: Server, host: string, port: number): Promise<string> {
  await once(server.listen(port, host), "listening").catch((cause: NodeJS.ErrnoException) => {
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
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

export async function startApi(service: Service, options: ApiOptions): Promise<Api> {
  const { host, port, apiKey, allowOrigin = [], log, onError } = options;
  const keys = await watchKeys(service.database, apiKey);
  const hasKeys = (await keys()).size > 0;
  if (!isLoopback(host) && !hasKeys) {
    throw new SpangraphError(
      "API_KEY_REQUIRED",
      `Other machines could reach ${host}; set SPANGRAPH_API_KEY, run "spangraph keys create", or listen on 127.0.0.1.`,
    );
  }
  const app = express().disable("x-powered-by").disable("etag");
  const httpServer = createServer(app);
  const schema = createSchema();
  const { timeRequests, metrics, countError } = observe(service.database, log);
  const apollo = new ApolloServer<Context>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    parseOptions: { maxTokens: MAX_QUERY_TOKENS },
    maxRecursiveSelections: MAX_QUERY_TOKENS,
    formatError(formatted, error) {
      const shown = formatError(formatted, error, onError);
      countError(shown.extensions?.code);
      return shown;
    },
    plugins: [
      limits,
      ApolloServerPluginDrainHttpServer({ httpServer }),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();

  const streams = new Set<Response>();
  function contextOf(_request: Request, response: Response): Context {
    const hungUp = new AbortController();
    response.once("close", () => response.writableEnded || hungUp.abort());
    return createContext(service, options, response.locals.key, hungUp.signal);
  }
  function streamContextOf(request: Request, response: Response): Context {
    streams.add(response.once("close", () => streams.delete(response)));
    return contextOf(request, response);
  }

  app.use(timeRequests, (_request, response, next) => {
    response.set(HEADERS);
    next();
  });
  app.get("/healthz", (_request, response) => void response.json({ status: "alive" }));
  app.get("/readyz", async (_request, response) => {
    const isReady = await Promise.race([
      countTasks(service.database).then(
        () => true,
        () => false,
      ),
      sleep(READY_TIMEOUT_MS, false, { ref: false }),
    ]);
    response.status(isReady ? 200 : 503).json({ status: isReady ? "ready" : "Neo4j cannot be reached" });
  });
  app.use(guardOrigin(keys, allowOrigin), cors({ origin: allowOrigin, maxAge: 600 }), express.static(STUDIO));
  app.get("/graphql", (_request, response) => response.redirect("./#/api"));
  app.use(authenticate(keys, !isLoopback(host)));
  app.get("/metrics", metrics);
  app.use(transfers(contextOf));
  app.post(
    "/graphql",
    express.json({ limit: `${MAX_BODY_MEGABYTES}mb` }),
    subscriptions(schema, streamContextOf, onError),
    answerOperations(apollo, contextOf),
  );
  app.use(() => {
    throw new SpangraphError(
      "NOT_FOUND",
      "There is nothing at this address; the API takes POST at /graphql.",
    );
  });
  app.use(answerErrors(onError));

  const address = await listen(httpServer, host, port).catch(async (error: unknown) => {
    await apollo.stop();
    throw error;
  });
  await planReads(service.database).catch(onError);
  return {
    url: `${address}/graphql`,
    hasKeys,
    close() {
      for (const response of streams) response.destroy();
      return apollo.stop();
    },
  };
}
