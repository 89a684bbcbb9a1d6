import neo4j, { type Driver, type ManagedTransaction, type QueryResult } from "neo4j-driver";
import { SpangraphError } from "../SpangraphError.ts";
import type { Login } from "./createDriver.ts";

export type Parameters = Record<string, unknown>;

/** A long list goes in parts, so that no one message is huge. */
const ROWS_PER_STATEMENT = 1000;

/**
 * Every statement here starts from an index, so its plan does not depend on the size of the graph. Left alone,
 * Neo4j would plan each again whenever the graph had grown, which costs more than the writing does.
 */
const PLAN_ONCE = "CYPHER replan=skip";

/** The list goes inside a map, because Neo4j plans anew for each order of magnitude of a list parameter. */
function unwind(list: readonly unknown[], name: string, cypher: string, parameters?: Parameters) {
  return [`UNWIND $batch.list AS ${name} ${cypher}`, { ...parameters, batch: { list } }] as const;
}

const rowsOf = <Row>({ records }: Pick<QueryResult, "records">) =>
  records.map((record) => record.toObject() as Row);

/** No read runs longer, so that one query cannot tie up the database. */
const READ_TIMEOUT_MS = 60_000;

/** What a transaction and the database can both do. */
export interface Cypher {
  /** Runs `cypher` for each of `rows`, which it sees as `row`. */
  forEach<Row = never>(rows: readonly unknown[], cypher: string, parameters?: Parameters): Promise<Row[]>;
}

export class Transaction implements Cypher {
  readonly #transaction: ManagedTransaction;

  constructor(transaction: ManagedTransaction) {
    this.#transaction = transaction;
  }

  async run<Row = never>(cypher: string, parameters: Parameters = {}): Promise<Row[]> {
    return rowsOf(await this.#transaction.run(`${PLAN_ONCE} ${cypher}`, parameters));
  }

  async forEach<Row = never>(
    rows: readonly unknown[],
    cypher: string,
    parameters: Parameters = {},
  ): Promise<Row[]> {
    const results: Row[][] = [];
    for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
      const part = rows.slice(start, start + ROWS_PER_STATEMENT);
      results.push(await this.run<Row>(...unwind(part, "row", cypher, parameters)));
    }
    return results.flat();
  }
}

/** Transactions are retried on passing failures, so `work` must do nothing outside the database. */
export class Database implements Cypher {
  /** For another thread to make a connection of its own. */
  readonly login: Login;
  readonly #driver: Driver;
  readonly #release: (() => Promise<void>) | undefined;

  constructor(driver: Driver, login: Login, release?: () => Promise<void>) {
    this.#driver = driver;
    this.login = login;
    this.#release = release;
  }

  /** In a cluster this goes to the leader, which has every write that a job has reported. */
  async read<Row>(cypher: string, parameters?: Parameters): Promise<Row[]> {
    const settings = {
      database: this.login.name,
      bookmarkManager: null,
      transactionConfig: { timeout: READ_TIMEOUT_MS },
    };
    return rowsOf(
      await this.#driver.executeQuery(`${PLAN_ONCE} ${cypher}`, parameters, settings).catch(explain),
    );
  }

  /** Only for reading. */
  async forEach<Row = never>(
    rows: readonly unknown[],
    cypher: string,
    parameters?: Parameters,
  ): Promise<Row[]> {
    return rows.length > 0 ? this.readEach(rows, "row", cypher, parameters) : [];
  }

  /** Runs `cypher` for each of `list`, which it sees as `name`, in one statement. */
  readEach<Row>(
    list: readonly unknown[],
    name: string,
    cypher: string,
    parameters?: Parameters,
  ): Promise<Row[]> {
    return this.read(...unwind(list, name, cypher, parameters));
  }

  async write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    const session = this.#driver.session({ database: this.login.name });
    try {
      return await session.executeWrite((transaction) => work(new Transaction(transaction))).catch(explain);
    } finally {
      await session.close();
    }
  }

  async close(): Promise<void> {
    await this.#driver.close();
    await this.#release?.();
  }
}

// "N/A" is the driver's own code, as for a wait on its pool that timed out.
const UNREACHABLE =
  /^(ServiceUnavailable|SessionExpired|N\/A)$|Database(Unavailable|NotFound)|Terminated|NotALeader|\.Security\./;

/** Gives our own code to the failures that say nothing about what was asked. */
function explain(cause: unknown): never {
  if (!(cause instanceof neo4j.Neo4jError)) throw cause;
  if (cause.code.includes("TransactionTimedOut")) {
    throw new SpangraphError(
      "QUERY_TIMED_OUT",
      `The query ran for more than ${READ_TIMEOUT_MS / 1000} s; narrow it.`,
      { cause },
    );
  }
  if (!UNREACHABLE.test(cause.code)) throw cause;
  throw new SpangraphError(
    "NEO4J_UNREACHABLE",
    "Neo4j cannot be reached; queued work goes on once it is back, and anything else can be sent again then.",
    { cause },
  );
}

export const isUnreachable = (error: unknown) =>
  error instanceof SpangraphError && error.code === "NEO4J_UNREACHABLE";
