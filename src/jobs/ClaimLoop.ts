import { EventEmitter, once } from "node:events";

/** How often to look for work that another process queued or dropped, and to try again after a failure. */
const POLL_MS = 1000;

/**
 * Takes work whenever there is room for it. Only a few pieces are held at once, from claiming until written, so a
 * slow database holds back extraction and memory stays flat.
 */
export class ClaimLoop<Work> {
  readonly #events = new EventEmitter();
  readonly #running = new Map<Promise<void>, Work>();
  /** Resolves once the signal has fired and all work in hand has ended. */
  readonly ended: Promise<void>;

  constructor(
    room: number,
    claim: (inHand: Work[]) => Promise<Work | undefined>,
    perform: (work: Work) => Promise<void>,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.wake());
    this.ended = this.#run(room, claim, perform, signal);
  }

  /** Says that there is new work, which saves waiting for the next poll. */
  wake(): void {
    this.#events.emit("wake");
  }

  async #run(
    room: number,
    claim: (inHand: Work[]) => Promise<Work | undefined>,
    perform: (work: Work) => Promise<void>,
    signal: AbortSignal,
  ): Promise<void> {
    while (!signal.aborted) {
      // Listening starts before the claim, so that a wake during it is not lost.
      const woken = once(this.#events, "wake");
      const timer = setTimeout(() => this.wake(), POLL_MS);
      const work = this.#running.size < room ? await claim([...this.#running.values()]) : undefined;
      if (work) {
        const done = perform(work).finally(() => {
          this.#running.delete(done);
          this.wake();
        });
        this.#running.set(done, work);
        this.wake();
      }
      await woken;
      clearTimeout(timer);
    }
    await Promise.all(this.#running.keys());
  }
}
