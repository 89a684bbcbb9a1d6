// A worker holds some tasks under a lease. The lease is a node of its own, so that renewing it waits for no lock.
import { int } from "neo4j-driver";
import { lockCorpus } from "./corpora.ts";
import type { Database, Transaction } from "./Database.ts";

export const LEASE_MS = 15_000;

export interface Lease {
  id: string;
  corpus: string;
  job: string;
}

/** For a `job` and a `lease`, which is empty for the tasks that nobody holds. Binds `t`. */
export const tasksOf = (job: string, lease: string) =>
  `MATCH (t:__Task__) USING INDEX t:__Task__(job, lease, generation) WHERE t.job = ${job} AND t.lease = ${lease} AND t.generation >= 0`;

export async function takeLease(
  transaction: Transaction,
  lease: Lease,
  tasks: readonly string[],
): Promise<void> {
  await transaction.run("CREATE (l:__Lease__) SET l = $lease, l.until = timestamp() + $duration", {
    lease,
    duration: int(LEASE_MS),
  });
  await transaction.forEach(tasks, "MATCH (t:__Task__ {id: row}) SET t.lease = $id", { id: lease.id });
}

/** The ids of the tasks that a lease still holds: none once it has run out. */
export async function heldTasks(transaction: Transaction, lease: Lease): Promise<Set<string>> {
  const rows = await transaction.run<{ id: string }>(
    `MATCH (l:__Lease__ {id: $lease.id}) WHERE l.until >= timestamp() ${tasksOf("$lease.job", "$lease.id")} RETURN t.id AS id`,
    { lease },
  );
  return new Set(rows.map(({ id }) => id));
}

/** Returns the ids of those that were renewed. One that has run out, or has no tasks left, is not. */
export async function renewLeases(database: Database, leases: readonly Lease[]): Promise<Set<string>> {
  const rows = await database.write((transaction) =>
    transaction.forEach<{ id: string }>(
      leases,
      `MATCH (l:__Lease__ {id: row.id}) WHERE l.until >= timestamp() AND EXISTS { ${tasksOf("row.job", "row.id")} }
       SET l.until = timestamp() + $duration RETURN row.id AS id`,
      { duration: int(LEASE_MS) },
    ),
  );
  return new Set(rows.map(({ id }) => id));
}

/** Hands back whatever a lease still holds. `wasLost` counts it against each task, which may have killed its worker. */
export async function dropLease(transaction: Transaction, lease: Lease, wasLost = false): Promise<void> {
  await transaction.run(
    `${tasksOf("$lease.job", "$lease.id")} SET t.lease = '', t.losses = coalesce(t.losses, 0) + toInteger($wasLost)`,
    { lease, wasLost },
  );
  await transaction.run("MATCH (l:__Lease__ {id: $lease.id}) DELETE l", { lease });
}

export function releaseLease(database: Database, lease: Lease, wasLost = false): Promise<void> {
  return database.write(async (transaction) => {
    await lockCorpus(transaction, lease.corpus);
    await dropLease(transaction, lease, wasLost);
  });
}

export async function releaseExpired(database: Database): Promise<void> {
  const expired = await database.read<Lease>(
    "MATCH (l:__Lease__) WHERE l.until < timestamp() RETURN l.id AS id, l.corpus AS corpus, l.job AS job",
  );
  for (const lease of expired) await releaseLease(database, lease, true);
}
