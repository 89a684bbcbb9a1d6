// The registry. A version never changes, and its files are in the database, so every worker can reach them.
import { int } from "neo4j-driver";
import { SpangraphError } from "../SpangraphError.ts";
import { inCorpus, withCorpusLock } from "./corpora.ts";
import type { Cypher, Database, Transaction } from "./Database.ts";
import { endJobs } from "./jobs.ts";
import { dropLease, heldTasks, type Lease } from "./leases.ts";
import { countRank } from "./ranks.ts";
import { finish } from "./tasks.ts";
import { corpusTerm } from "./updateEntities.ts";

const PART_BYTES = 2 ** 20;

export interface RegisteredModel {
  corpus: string;
  version: string;
  /** From 1, within its corpus. */
  number: number;
  /** JSON; see `ModelRecord`. */
  record: string;
}

/** By file name. */
export type ModelFiles = ReadonlyMap<string, Uint8Array>;

export const MODEL_FIELDS = "{.corpus, .version, .number, .record}";

const partPrefix = ({ corpus, version }: Pick<RegisteredModel, "corpus" | "version">) =>
  `${corpusTerm(corpus)}${version}/`;

export async function findRegistered(
  cypher: Cypher,
  version: string,
  corpus?: string,
): Promise<RegisteredModel[]> {
  const rows = await cypher.forEach<{ model: RegisteredModel }>(
    [version],
    `MATCH (m:__Model__ {version: row}) RETURN m ${MODEL_FIELDS} AS model`,
  );
  return rows.map(({ model }) => model).filter((model) => model.corpus === (corpus ?? model.corpus));
}

export async function countModels(cypher: Cypher, corpus: string): Promise<number> {
  const [row] = await cypher.forEach<{ count: number }>(
    [corpus],
    "MATCH (m:__Model__) WHERE m.corpus = row AND m.rank > '' RETURN count(m) AS count",
  );
  return row!.count;
}

export async function readModelFiles(
  database: Database,
  model: Pick<RegisteredModel, "corpus" | "version">,
): Promise<ModelFiles> {
  const parts = await database.read<{ file: string; bytes: Int8Array }>(
    "MATCH (p:__ModelPart__) WHERE p.id STARTS WITH $prefix RETURN p.file AS file, p.bytes AS bytes ORDER BY p.id",
    { prefix: partPrefix(model) },
  );
  const bytesOf = (name: string) =>
    parts
      .filter(({ file }) => file === name)
      .map(({ bytes }) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  return new Map(
    Array.from(new Set(parts.map(({ file }) => file)), (file) => [file, Buffer.concat(bytesOf(file))]),
  );
}

export async function storeModel(
  transaction: Transaction,
  model: RegisteredModel,
  files: ModelFiles,
): Promise<void> {
  await transaction.run("CREATE (m:__Model__) SET m = $model", {
    model: { ...model, number: int(model.number), rank: countRank(model.number, "") },
  });
  for (const [file, bytes] of files) {
    for (let start = 0; start < bytes.length; start += PART_BYTES) {
      const id = `${partPrefix(model)}${file}/${String(start).padStart(12, "0")}`;
      await transaction.run("CREATE (:__ModelPart__ {id: $id, file: $file, bytes: $bytes})", {
        id,
        file,
        bytes: new Int8Array(bytes.subarray(start, start + PART_BYTES)),
      });
    }
  }
}

/** Null stands for the service's own model. The versions that were active before are kept, for `rollBack`. */
export async function setActive(
  transaction: Transaction,
  corpus: string,
  version: string | null,
): Promise<void> {
  await transaction.run(
    `MATCH (c:__Corpus__ {name: $corpus}) WHERE coalesce(c.model, '') <> coalesce($version, '')
     SET c.earlierModels = coalesce(c.earlierModels, []) + coalesce(c.model, ''), c.model = $version`,
    { corpus, version },
  );
}

export function activateModel(database: Database, corpus: string, version: string | null): Promise<void> {
  return inCorpus(database, corpus, async (transaction) => {
    if (version !== null && (await findRegistered(transaction, version, corpus)).length === 0) {
      throw new SpangraphError(
        "MODEL_NOT_FOUND",
        `The corpus has no model ${JSON.stringify(version.slice(0, 300))}; take a version from its models.`,
      );
    }
    await setActive(transaction, corpus, version);
  });
}

/** Makes active the model that was active before the present one. */
export function rollBack(database: Database, corpus: string): Promise<void> {
  return inCorpus(database, corpus, async (transaction) => {
    const rows = await transaction.run(
      `MATCH (c:__Corpus__ {name: $corpus}) WHERE size(c.earlierModels) > 0
       SET c.model = nullIf(c.earlierModels[-1], ''), c.earlierModels = c.earlierModels[..-1] RETURN 1`,
      { corpus },
    );
    if (rows.length === 0)
      throw new SpangraphError(
        "NOTHING_TO_ROLL_BACK",
        "The corpus has had no other model; retrain or activate one first.",
      );
  });
}

export async function saveTrainingStatus(database: Database, lease: Lease, status: object): Promise<void> {
  await database.write(async (transaction) => {
    if ((await heldTasks(transaction, lease)).size > 0) await writeStatus(transaction, lease, status);
  });
}

const writeStatus = (transaction: Transaction, { job }: Lease, status: object) =>
  transaction.run("MATCH (j:__Job__ {id: $job}) SET j.training = $status", {
    job,
    status: JSON.stringify(status),
  });

export interface Retrained {
  version: string;
  record: object;
  files: ModelFiles;
  /** Activate it, unless the corpus has meanwhile left the model that it was compared with. */
  replaces?: string | null;
  status: object;
}

/** Registers the result of a retraining and ends its job, if the lease still holds. */
export async function completeRetraining(
  database: Database,
  lease: Lease,
  { version, record, files, replaces, status }: Retrained,
): Promise<void> {
  await withCorpusLock(database, lease.corpus, async (transaction, { name, model }) => {
    const held = await heldTasks(transaction, lease);
    if (held.size === 0) return;
    if ((await findRegistered(transaction, version, name)).length === 0) {
      await storeModel(
        transaction,
        {
          corpus: name,
          version,
          number: (await countModels(transaction, name)) + 1,
          record: JSON.stringify(record),
        },
        files,
      );
    }
    if (replaces === model) await setActive(transaction, name, version);
    await writeStatus(transaction, lease, status);
    await finish(transaction, [...held], "ingested");
    await dropLease(transaction, lease);
  });
  await endJobs(database, lease.corpus);
}
