import neo4j, { type Driver, type ManagedTransaction } from "neo4j-driver";

export type Parameters = Record<string, unknown>;

/** Rows are packed for the wire on the main thread, so a long list goes in parts, with pauses for the API. */
const ROWS_PER_STATEMENT = 1000;

export class Transaction {
  readonly #transaction: ManagedTransaction;
  readonly #onStatement: () => void;

  constructor(transaction: ManagedTransaction, onStatement: () => void) {
    this.#transaction = transaction;
    this.#onStatement = onStatement;
  }

  async run<Row = never>(cypher: string, parameters: Parameters = {}): Promise<Row[]> {
    this.#onStatement();
    const { records } = await this.#transaction.run(cypher, parameters);
    return records.map((record) => record.toObject() as Row);
  }

  /** Runs `cypher` for each of `rows`, which it sees as `row`. */
  async forEach<Row = never>(
    rows: readonly unknown[],
    cypher: string,
    parameters: Parameters = {},
  ): Promise<Row[]> {
    const results: Row[][] = [];
    for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
      const part = rows.slice(start, start + ROWS_PER_STATEMENT);
      results.push(await this.run<Row>(`UNWIND $rows AS row ${cypher}`, { ...parameters, rows: part }));
    }
    return results.flat();
  }
}

/** Transactions are retried on passing failures, so `work` must do nothing outside the database. */
export class Database {
  /** How many Cypher statements have been sent. */
  statements = 0;
  readonly #driver: Driver;
  readonly #name: string;
  readonly #release: () => Promise<void>;

  constructor(driver: Driver, name: string, release: () => Promise<void>) {
    this.#driver = driver;
    this.#name = name;
    this.#release = release;
  }

  async #transact<T>(
    mode: "executeRead" | "executeWrite",
    work: (transaction: Transaction) => Promise<T>,
  ): Promise<T> {
    // Shared bookmarks make a cluster's reads see this process's earlier writes.
    const session = this.#driver.session({
      database: this.#name,
      bookmarkManager: this.#driver.executeQueryBookmarkManager,
    });
    try {
      return await session[mode]((transaction) =>
        work(new Transaction(transaction, () => this.statements++)),
      );
    } finally {
      await session.close();
    }
  }

  read<Row>(cypher: string, parameters?: Parameters): Promise<Row[]> {
    return this.#transact("executeRead", (transaction) => transaction.run<Row>(cypher, parameters));
  }

  write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return this.#transact("executeWrite", work);
  }

  async close(): Promise<void> {
    await this.#driver.close();
    await this.#release();
  }
}

/** Whether an error says that Neo4j could not be reached, and nothing about what was asked of it. */
export function isConnectionError(error: unknown): boolean {
  if (!(error instanceof neo4j.Neo4jError)) return false;
  // "N/A" is the driver's own code, as for a wait on its pool that timed out.
  return /^(ServiceUnavailable|SessionExpired|N\/A)$|Database(Unavailable|NotFound)|Terminated|NotALeader|\.Security\./.test(
    error.code,
  );
}
