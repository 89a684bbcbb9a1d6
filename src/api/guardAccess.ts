import { hash, timingSafeEqual } from "node:crypto";
import type { RequestHandler, Response } from "express";

export const isLoopback = (host: string) => /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);

/** Answers in the shape of a GraphQL error. */
export function refuse(response: Response, status: number, code: string, message: string): void {
  response.status(status).json({ errors: [{ message, extensions: { code } }] });
}

/**
 * With a key, a request must carry it. Without one, it must be addressed to this machine by a loopback name:
 * a web page can point its own domain at 127.0.0.1, but it cannot change the Host header.
 */
export function guardAccess(apiKey: string | undefined): RequestHandler {
  const digest = (text: string) => hash("sha256", text, "buffer");
  return (request, response, next) => {
    if (apiKey) {
      if (timingSafeEqual(digest(request.get("authorization") ?? ""), digest(`Bearer ${apiKey}`)))
        return next();
      return refuse(
        response,
        401,
        "UNAUTHENTICATED",
        'Send the API key in the header "Authorization: Bearer KEY".',
      );
    }
    if (isLoopback(request.hostname ?? "")) return next();
    refuse(
      response,
      403,
      "HOST_REFUSED",
      "Address this service as localhost or 127.0.0.1, or start it with SPANGRAPH_API_KEY.",
    );
  };
}
