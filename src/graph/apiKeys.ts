import { hash, randomBytes } from "node:crypto";
import { SpangraphError } from "../SpangraphError.ts";
import type { Database } from "./Database.ts";

/** Each allows all that those before it do. */
export const SCOPES = ["read", "write", "admin"] as const;
export type Scope = (typeof SCOPES)[number];

export interface ApiKey {
  name: string;
  scope: Scope;
  /** Null allows every corpus. */
  corpora: string[] | null;
}

export const digestOf = (secret: string) => hash("sha256", secret);

/** Returns the secret, of which only a hash is kept. */
export async function createKey(database: Database, key: ApiKey): Promise<string> {
  if (!/^[^\p{Cc}]{1,100}$/u.test(key.name))
    throw new SpangraphError("KEY_NAME_INVALID", "A key's name needs 1 to 100 printable characters.");
  const secret = `sg_${randomBytes(24).toString("base64url")}`;
  const digest = digestOf(secret);
  const created = await database.write((transaction) =>
    transaction.run(
      "MERGE (k:__ApiKey__ {name: $key.name}) ON CREATE SET k += $key, k.digest = $digest WITH k WHERE k.digest = $digest RETURN 1",
      { key, digest },
    ),
  );
  if (created.length > 0) return secret;
  throw new SpangraphError(
    "KEY_EXISTS",
    `There is already a key named ${JSON.stringify(key.name)}; revoke it, or choose another name.`,
  );
}

export function readKeys(database: Database): Promise<(ApiKey & { digest: string })[]> {
  return database.read(
    "MATCH (k:__ApiKey__) WHERE k.name > '' RETURN k.name AS name, k.scope AS scope, k.corpora AS corpora, k.digest AS digest ORDER BY name",
  );
}

export async function revokeKey(database: Database, name: string): Promise<void> {
  const deleted = await database.write((transaction) =>
    transaction.run("MATCH (k:__ApiKey__ {name: $name}) DELETE k RETURN 1", { name }),
  );
  if (deleted.length === 0)
    throw new SpangraphError(
      "KEY_NOT_FOUND",
      `There is no key named ${JSON.stringify(name)}; "spangraph keys list" shows them.`,
    );
}
