import type { RequestHandler } from "express";
import type { Logger } from "pino";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Database } from "../graph/Database.ts";
import { countGraph } from "../graph/jobs.ts";
import { SpangraphError } from "../SpangraphError.ts";

const ROUTES = ["/graphql", "/export", "/upload", "/healthz", "/readyz", "/metrics"];

/** Prometheus metrics, and a log line for each request. Neither holds a query, a text or a secret. */
export function observe(database: Database, log: Logger | undefined) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const seconds = new Histogram({
    name: "spangraph_http_request_seconds",
    help: "Time to answer a request.",
    labelNames: ["route", "status"],
    registers,
  });
  const errors = new Counter({
    name: "spangraph_graphql_errors_total",
    help: "GraphQL errors, by code.",
    labelNames: ["code"],
    registers,
  });
  const stored = new Gauge({
    name: "spangraph_stored",
    help: "What the database holds, in all corpora.",
    labelNames: ["kind"],
    registers,
  });
  const up = new Gauge({ name: "spangraph_neo4j_up", help: "1 if Neo4j answered this scrape.", registers });

  const timeRequests: RequestHandler = (request, response, next) => {
    const stop = seconds.startTimer();
    const route = ROUTES.includes(request.path) ? request.path : "studio";
    response.once("close", () => {
      const { statusCode: status, locals } = response;
      const milliseconds = Math.round(1000 * stop({ route, status }));
      log?.[ROUTES.slice(0, 3).includes(route) ? "info" : "debug"](
        { method: request.method, route, status, milliseconds, key: locals.key?.name },
        "request",
      );
    });
    next();
  };

  const metrics: RequestHandler = async (_request, response) => {
    if (response.locals.key?.corpora)
      throw new SpangraphError(
        "FORBIDDEN",
        "The metrics count every corpus; use a key that covers them all.",
      );
    const counts = await countGraph(database).catch(() => undefined);
    up.set(counts ? 1 : 0);
    for (const [kind, count] of Object.entries(counts ?? {})) stored.set({ kind }, count);
    response.type(registry.contentType).send(await registry.metrics());
  };
  return { timeRequests, metrics, countError: (code: unknown) => errors.inc({ code: String(code) }) };
}
