import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "../graph/Database.ts";
import { LEASE_MS, type Lease, releaseLease, renewLeases } from "../graph/leases.ts";

/** The leases of one worker. They are renewed together, several times in each term. */
export class Leases {
  readonly #database: Database;
  readonly #stopping: AbortSignal;
  readonly #onError: (error: unknown) => void;
  readonly #held = new Map<Lease, AbortController>();

  constructor(database: Database, stopping: AbortSignal, onError: (error: unknown) => void) {
    this.#database = database;
    this.#stopping = stopping;
    this.#onError = onError;
  }

  /** Runs until the worker stops. */
  async keep(): Promise<void> {
    while (await sleep(LEASE_MS / 10, true, { signal: this.#stopping }).catch(() => false)) {
      const held = [...this.#held];
      const renewed =
        held.length > 0 &&
        (await renewLeases(
          this.#database,
          held.map(([lease]) => lease),
        ).catch(this.#onError));
      for (const [{ id }, controller] of held) if (renewed && !renewed.has(id)) controller.abort();
    }
    for (const controller of this.#held.values()) controller.abort();
  }

  /** `signal` fires once the work is no longer wanted: cancelled, overtaken or lost. Whatever it leaves is handed back. */
  async hold(lease: Lease, work: (signal: AbortSignal) => Promise<"ended" | undefined>): Promise<void> {
    const controller = new AbortController();
    this.#held.set(lease, controller);
    if (this.#stopping.aborted) controller.abort();
    const outcome = await work(controller.signal).catch((error: unknown) => {
      if (!controller.signal.aborted) this.#onError(error);
    });
    this.#held.delete(lease);
    if (outcome !== "ended") await releaseLease(this.#database, lease).catch(this.#onError);
  }
}
