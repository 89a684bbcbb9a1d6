import { setMaxListeners } from "node:events";
import { type Claim, claimTasks } from "../graph/claimTasks.ts";
import { type Database, isUnreachable } from "../graph/Database.ts";
import { deleteCorpus } from "../graph/deleteCorpus.ts";
import type { JobKind } from "../graph/jobs.ts";
import { releaseExpired } from "../graph/leases.ts";
import { findUnsettled } from "../graph/settle.ts";
import { failTask } from "../graph/tasks.ts";
import { ClaimLoop } from "./ClaimLoop.ts";
import { ingestClaim } from "./ingestClaim.ts";
import { Leases } from "./Leases.ts";
import type { ModelShelf } from "./ModelShelf.ts";
import { retrainClaim } from "./retrainClaim.ts";
import { startWriter } from "./startWriter.ts";

/** One claim, in tasks and in UTF-16 code units: a few seconds of one core's work, and one transaction. */
const CLAIM = { maxTasks: 1000, maxLength: 160_000 };

export interface Worker {
  wake(): void;
  /** Finishes the writes under way, and hands back the rest. */
  stop(): Promise<void>;
}

/** Works on the queue's jobs of these kinds, and finishes whatever a dead process left. */
export function startWorker(
  database: Database,
  models: ModelShelf,
  kinds: readonly JobKind[],
  onError: (error: unknown) => void,
): Worker {
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(0, signal);
  const { model, concurrency } = models.served;
  const writer = startWriter(database.login, 2 * concurrency);
  const leases = new Leases(database, signal, onError);
  const quietly = <T>(work: Promise<T>) => work.catch((error: unknown) => void onError(error));

  async function perform(claim: Claim, isRetraining: boolean): Promise<void> {
    if (claim.tasks.length === 0) return;
    await leases.hold(claim.lease, async (unwanted) => {
      setMaxListeners(0, unwanted);
      const extractor = await models
        .open(claim.isRegistered ? claim.model : null)
        .catch(async (error: Error) => {
          if (isUnreachable(error)) throw error;
          for (const { id } of claim.tasks)
            await failTask(database, claim.lease, id, { code: "MODEL_INVALID", message: error.message });
        });
      if (!extractor) return undefined;
      return isRetraining
        ? retrainClaim(database, extractor, claim, unwanted)
        : ingestClaim({ database, extractor, writer, onError }, claim, unwanted);
    });
  }

  function loopFor(isRetraining: boolean): ClaimLoop<Claim> {
    const own = kinds.filter((kind) => (kind === "RETRAIN") === isRetraining);
    async function claim(inHand: Claim[]): Promise<Claim | undefined> {
      // Long documents can hold the usual room for minutes, so there is as much again for jobs that have none of it.
      const except = inHand.length < concurrency ? [] : inHand.map(({ lease }) => lease.job);
      return own.length > 0
        ? quietly(claimTasks(database, { ...CLAIM, kinds: own, model, except }))
        : undefined;
    }
    return new ClaimLoop(
      isRetraining ? 1 : 2 * concurrency,
      claim,
      (work) => perform(work, isRetraining),
      signal,
    );
  }

  /** Also ends a job whose last task wrote nothing. Gives something only while more remains, so that a failure is tried again at the next poll. */
  async function tidy(): Promise<true | undefined> {
    await releaseExpired(database);
    let hasMore = false;
    for (const { name, isDeleting } of await findUnsettled(database)) {
      if (isDeleting) await deleteCorpus(database, name);
      else if (await writer.settleSome(name)) hasMore = true;
    }
    return hasMore || undefined;
  }

  const loops = [loopFor(false), loopFor(true)];
  const ended = [
    ...loops,
    new ClaimLoop(
      1,
      () => quietly(tidy()),
      async () => {},
      signal,
    ),
  ].map((loop) => loop.ended);
  const kept = leases.keep();
  return {
    wake() {
      for (const loop of loops) loop.wake();
    },
    async stop() {
      stopping.abort();
      await Promise.all([...ended, kept]);
      await writer.close();
    },
  };
}
