import { EventEmitter, once, setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Extractor } from "../extraction/Extractor.ts";
import type { Database } from "../graph/Database.ts";
import type { ExtractedDocument } from "../graph/projectDocument.ts";
import { claimTasks, failTask, LEASE_MS, setLeases, type Task } from "../graph/tasks.ts";
import { groupBy } from "../groupBy.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { startWriter, type Writer } from "./startWriter.ts";

/** One claim, in tasks and in UTF-16 code units: about a second of one core's work. */
const CLAIM = { maxTasks: 200, maxLength: 40_000 };
/** How often to look for work that another process queued or dropped, and to try again after a failure. */
const POLL_MS = 1000;

interface Extracted {
  task: Task;
  document: ExtractedDocument;
}

/**
 * Works through the queue: claims documents, extracts them, and writes them. Only a few claims are held at once,
 * from claiming until written, so a slow database holds back extraction and memory stays flat.
 */
export class IngestRunner {
  readonly #database: Database;
  readonly #extractor: Extractor;
  readonly #writer: Writer;
  readonly #onError: (error: unknown) => void;
  readonly #events = new EventEmitter();
  readonly #stopping = new AbortController();
  /** The tasks of each claim in hand, by the promise of its end. */
  readonly #claims = new Map<Promise<void>, Task[]>();
  readonly #loops: Promise<unknown>;

  constructor(database: Database, extractor: Extractor, onError: (error: unknown) => void) {
    this.#database = database;
    this.#extractor = extractor;
    this.#writer = startWriter(
      { login: database.login, ontology: extractor.model.ontology },
      extractor.concurrency,
    );
    this.#onError = onError;
    setMaxListeners(0, this.#stopping.signal);
    this.#loops = Promise.all([this.#claimLoop(), this.#leaseLoop()]);
  }

  /** Says that there is new work, which saves waiting for the next poll. */
  wake(): void {
    this.#events.emit("wake");
  }

  /** Finishes the writes under way, and hands back what is still being extracted. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    this.wake();
    await this.#loops;
    await Promise.all(this.#claims.keys());
    await this.#writer.close();
  }

  async #claimLoop(): Promise<void> {
    while (!this.#stopping.signal.aborted) {
      // Listening starts before the claim, so that a wake during it is not lost.
      const woken = once(this.#events, "wake");
      const timer = setTimeout(() => this.wake(), POLL_MS);
      const hasRoom = this.#claims.size < this.#extractor.concurrency;
      const tasks =
        hasRoom &&
        (await claimTasks(this.#database, { ...CLAIM, model: this.#extractor.model }).catch(this.#onError));
      if (tasks) {
        const done = this.#ingest(tasks).finally(() => {
          this.#claims.delete(done);
          this.wake();
        });
        this.#claims.set(done, tasks);
        this.wake();
      }
      await woken;
      clearTimeout(timer);
    }
  }

  async #leaseLoop(): Promise<void> {
    const { signal } = this.#stopping;
    while (await sleep(LEASE_MS / 3, true, { signal }).catch(() => false)) {
      await this.#setLeases([...this.#claims.values()].flat(), true);
    }
  }

  async #setLeases(tasks: Task[], held: boolean): Promise<void> {
    for (const [corpus, own] of groupBy(tasks, (task) => task.corpus)) {
      await setLeases(
        this.#database,
        corpus,
        own.map(({ id }) => id),
        held,
      ).catch(this.#onError);
    }
  }

  async #ingest(tasks: Task[]): Promise<void> {
    const results = await Promise.allSettled(tasks.map((task) => this.#extract(task)));
    const extracted = results.flatMap((result) =>
      result.status === "fulfilled" && result.value ? [result.value] : [],
    );
    try {
      if (extracted.length > 0) await this.#write(extracted);
      for (const result of results) if (result.status === "rejected") throw result.reason;
    } catch (error) {
      // Whatever was not written is still in the queue.
      if (error !== this.#stopping.signal.reason) this.#onError(error);
      await this.#setLeases(tasks, false);
    }
  }

  async #extract(task: Task): Promise<Extracted | undefined> {
    const { signal } = this.#stopping;
    try {
      return {
        task,
        document: {
          ...task.document,
          extraction: await this.#extractor.extract(task.document.text, { signal }),
        },
      };
    } catch (error) {
      signal.throwIfAborted();
      await this.#fail(task, "EXTRACTION_FAILED", error);
      return undefined;
    }
  }

  /** A write that Neo4j refuses is tried a document at a time, so that only the one at fault fails. */
  async #write(batch: Extracted[]): Promise<void> {
    const { task } = batch[0]!;
    const documents = new Map(batch.map((each) => [each.task.id, each.document]));
    const failure = await this.#writer.write({ corpus: task.corpus, documents });
    if (!failure) return;
    if (failure.isPassing)
      throw new SpangraphError(
        "NEO4J_UNREACHABLE",
        "Neo4j cannot be reached; queued work goes on once it is back.",
      );
    if (batch.length === 1) return this.#fail(task, "WRITE_FAILED", new Error(failure.message));
    for (const each of batch) await this.#write([each]);
  }

  #fail(task: Task, code: string, error: unknown): Promise<void> {
    this.#onError(error);
    return failTask(this.#database, task, {
      code: error instanceof SpangraphError ? error.code : code,
      message: `Document ${JSON.stringify(task.document.id)} was not ingested: ${(error as Error).message}`,
    });
  }
}
