import type { DateOrder } from "../../documents/isoDate.ts";
import type { Job } from "../../graph/jobs.ts";
import { findRegistered } from "../../graph/models.ts";
import { changesOfJob, errorsOfJob, jobsOfCorpus } from "../../graph/queries/listings.ts";
import type { TrainingStatus } from "../../jobs/retrainClaim.ts";
import { measureJob, trainingOf, watchJob } from "../../jobs/watchJob.ts";
import { SpangraphError } from "../../SpangraphError.ts";
import { hasScope, mayUse } from "../authorise.ts";
import type { Context } from "../createContext.ts";
import { ingest } from "../ingest.ts";
import type { FileInput, Resolvers } from "../resolverTypes.generated.ts";
import { fromEnum } from "./checks.ts";
import { toVersion } from "./models.ts";

export type Training = TrainingStatus & { corpus: string };

/** A job of a corpus that the key does not cover is as good as absent. */
async function findJob({ jobs, key }: Context, id: string): Promise<Job | null> {
  const job = await jobs.load(id);
  return job && mayUse(key, job.corpus) ? job : null;
}

async function requireJob(context: Context, id: string): Promise<Job> {
  const job = await findJob(context, id);
  if (job) return job;
  throw new SpangraphError(
    "JOB_NOT_FOUND",
    `There is no job ${JSON.stringify(id.slice(0, 100))}; take an id from a corpus's jobs.`,
  );
}

async function controlled(context: Context, id: string): Promise<Job> {
  const job = await requireJob(context, id);
  if (job.kind === "INGEST" || hasScope(context.key, "admin")) return job;
  throw new SpangraphError(
    "FORBIDDEN",
    "Only a key with admin scope can control a retraining or a re-extraction.",
  );
}

function decode({ name, base64, dateOrder, ...columns }: FileInput) {
  if (/[^\w+/=\s-]/.test(base64))
    throw new SpangraphError(
      "FILE_NOT_BASE64",
      `The content of ${JSON.stringify(name.slice(0, 100))} is not base64; encode the file's bytes, with no "data:" prefix.`,
    );
  return {
    name,
    bytes: Buffer.from(base64, "base64"),
    options: { ...columns, dateOrder: dateOrder && fromEnum<DateOrder>(dateOrder) },
  };
}

const isoTime = (time: number) => new Date(time).toISOString();

export const jobs: Resolvers = {
  Query: {
    job: (_, { id }, context) => findJob(context, id),
    jobs: (_, { corpus, state, ...page }, { connect }) => connect(jobsOfCorpus(state), corpus, page),
  },

  Mutation: {
    ingestCorpus: (_, { input }, context) =>
      ingest(
        context,
        input.corpus,
        input.documents.map(({ file, ...document }) => ({ ...document, file: file && decode(file) })),
      ),
    cancelJob: async (_, { id }, context) => context.service.cancel(await controlled(context, id)),
    retryJob: async (_, { id }, context) => context.service.retry(await controlled(context, id)),
  },

  Subscription: {
    job: {
      subscribe: async (_, { id }, context) =>
        watchJob(context.database, (await requireJob(context, id)).id, context.signal),
      resolve: (job: Job) => job,
    },
  },

  Job: {
    progress: (job) => measureJob(job).progress,
    documentsPerSecond: (job) => measureJob(job).documentsPerSecond,
    secondsLeft: (job) => measureJob(job).secondsLeft,
    createdAt: ({ createdAt }) => isoTime(createdAt),
    finishedAt: ({ finishedAt }) => (finishedAt === null ? null : isoTime(finishedAt)),
    errors: ({ id }, page, { connect }) => connect(errorsOfJob, id, page),
    gainedFacts: ({ id }, page, { connect }) => connect(changesOfJob("+"), id, page),
    lostFacts: ({ id }, page, { connect }) => connect(changesOfJob("-"), id, page),
    training(job) {
      const status = trainingOf(job);
      return status && { ...status, corpus: job.corpus };
    },
  },

  Training: {
    model: async ({ version, corpus }, _, { database }) =>
      version ? ((await findRegistered(database, version, corpus)).map(toVersion)[0] ?? null) : null,
  },
};
