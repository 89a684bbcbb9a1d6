import { pipeline } from "node:stream/promises";
import express, { type Request, type Response, Router } from "express";
import { z } from "zod";
import { DATE_ORDERS } from "../documents/isoDate.ts";
import { exportCorpus } from "../exchange/exportCorpus.ts";
import { EXPORT_FORMATS, type ExportFormat } from "../exchange/formats.ts";
import { validate } from "../parseJson.ts";
import { authorise } from "./authorise.ts";
import type { Context } from "./createContext.ts";
import { MAX_BODY_MEGABYTES } from "./errors.ts";
import { ingest } from "./ingest.ts";

const optional = z.string().optional();
const ExportQuery = z.object({
  corpus: z.string(),
  format: z.enum(Object.keys(EXPORT_FORMATS) as ExportFormat[]).default("jsonl"),
});
const UploadQuery = z.strictObject({
  ...{
    corpus: z.string(),
    name: z.string(),
    id: optional,
    title: optional,
    date: optional,
    subject: optional,
  },
  ...{
    textColumn: optional,
    idColumn: optional,
    titleColumn: optional,
    dateColumn: optional,
    dateOrder: z.enum(DATE_ORDERS).optional(),
  },
});

/** Whole files in and out, which GraphQL is not made for. */
export function transfers(contextOf: (request: Request, response: Response) => Context): Router {
  return Router()
    .get("/export", async (request, response) => {
      const { corpus, format } = validate(ExportQuery, request.query, "BAD_REQUEST", "The address");
      const { key, database } = contextOf(request, response);
      authorise(key, "read", corpus);
      const parts = await exportCorpus(database, corpus, format);
      const { extension, mediaType } = EXPORT_FORMATS[format];
      await pipeline(
        parts,
        response
          .attachment(`${corpus.replace(/[^\p{L}\p{N}]+/gu, "-")}.${extension}`)
          .type(`${mediaType}; charset=utf-8`),
      );
    })
    .post(
      "/upload",
      express.raw({ type: () => true, limit: `${MAX_BODY_MEGABYTES}mb` }),
      async (request, response) => {
        const { corpus, name, id, title, date, subject, ...options } = validate(
          UploadQuery,
          request.query,
          "BAD_REQUEST",
          "The address",
        );
        const context = contextOf(request, response);
        authorise(context.key, "write", corpus);
        const job = await ingest(context, corpus, [
          { id, title, date, subject, file: { name, bytes: request.body ?? Buffer.alloc(0), options } },
        ]);
        response.status(202).json({ id: job.id, state: job.state, total: job.total, failed: job.failed });
      },
    );
}
