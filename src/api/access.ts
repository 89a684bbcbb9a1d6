import type { RequestHandler } from "express";
import { type ApiKey, digestOf, readKeys } from "../graph/apiKeys.ts";
import type { Database } from "../graph/Database.ts";
import { SpangraphError } from "../SpangraphError.ts";

/** A key that is made or revoked takes effect within this time. */
const KEYS_FRESH_MS = 1000;

export const isLoopback = (host: string) => /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);

export type Keys = () => Promise<ReadonlyMap<string, ApiKey>>;

/** The keys by their digests: those in the database, and `adminKey`. While Neo4j is away, the last ones known. */
export async function watchKeys(database: Database, adminKey: string | undefined): Promise<Keys> {
  const given = adminKey
    ? [{ name: "admin", scope: "admin" as const, corpora: null, digest: digestOf(adminKey) }]
    : [];
  const read = async () =>
    new Map([...(await readKeys(database)), ...given].map(({ digest, ...key }) => [digest, key]));
  let known = await read();
  let readAt = Date.now();
  let reading: Promise<unknown> | undefined;
  return async () => {
    if (!reading && Date.now() - readAt > KEYS_FRESH_MS) {
      reading = read()
        .then((keys) => {
          known = keys;
        })
        .catch(() => {})
        .finally(() => {
          [reading, readAt] = [undefined, Date.now()];
        });
    }
    await Promise.race([
      reading,
      reading && new Promise((resolve) => setTimeout(resolve, KEYS_FRESH_MS).unref()),
    ]);
    return known;
  };
}

/**
 * Keeps out other web pages. Where no key is asked for, a request must also be addressed to a loopback name: a page
 * can point its own domain at 127.0.0.1, but it cannot change the Host header.
 */
export function guardOrigin(keys: Keys, allowed: readonly string[]): RequestHandler {
  return async (request, _response, next) => {
    if (!isLoopback(request.hostname ?? "") && (await keys()).size === 0) {
      throw new SpangraphError(
        "HOST_REFUSED",
        "Address this service as localhost or 127.0.0.1, or give it API keys.",
      );
    }
    const [origin, site] = [request.get("origin"), request.get("sec-fetch-site") ?? "none"];
    const isOwn =
      origin === undefined
        ? ["none", "same-origin"].includes(site)
        : site === "same-origin" || URL.parse(origin)?.host === request.get("host");
    const isLinkToStudio = request.path === "/" && request.get("sec-fetch-mode") === "navigate";
    if (isOwn || isLinkToStudio || allowed.includes(origin!)) return next();
    throw new SpangraphError(
      "ORIGIN_REFUSED",
      "Another web page may not use this service; start it with --allow-origin and that page's origin.",
    );
  };
}

/** Puts the caller's key in `response.locals.key`. Only a service on loopback that has no keys goes without. */
export function authenticate(keys: Keys, isPublic: boolean): RequestHandler {
  return async (request, response, next) => {
    const known = await keys();
    if (known.size === 0 && !isPublic) return next();
    // Only a digest is looked up, so the time that takes tells nothing about a secret.
    response.locals.key = known.get(
      digestOf(/^Bearer +(.+)/i.exec(request.get("authorization") ?? "")?.[1] ?? ""),
    );
    if (response.locals.key) return next();
    throw new SpangraphError("UNAUTHENTICATED", 'Send an API key in the header "Authorization: Bearer KEY".');
  };
}
