// Annotations on entities. A merge, a split and a new type all move mentions from one entity to another.
import { randomUUID } from "node:crypto";
import type { Draft } from "../graph/annotate.ts";
import type { Rules } from "../graph/corpora.ts";
import type { Cypher } from "../graph/Database.ts";
import type { Entity } from "../graph/queries/listings.ts";
import { readNamesByDocument } from "../graph/queries/lookUps.ts";
import { type EntityKey, keyName } from "../resolution/EntityKey.ts";
import { displayName, normaliseName } from "../resolution/names.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { checkLabel } from "./OpenDocument.ts";

const MAX_NAME_LENGTH = 500;

const keyOf = ({ key, type, scope }: Entity): EntityKey => ({ name: key, type, scope });
const describe = ({ name, type }: Entity) => `${JSON.stringify(name)} (${type})`;

function checkName(name: string): string {
  if (name.trim() && name.length <= MAX_NAME_LENGTH) return displayName(name.trim().toWellFormed());
  throw new SpangraphError(
    "NAME_INVALID",
    `A name needs 1 to ${MAX_NAME_LENGTH} characters that are not all blank.`,
  );
}

function checkTwo(a: Entity, b: Entity): void {
  if (a.id === b.id)
    throw new SpangraphError("SAME_ENTITY", `Both ids lead to ${describe(a)}; give two entities.`);
}

export function merge(entity: Entity, into: Entity): Draft {
  checkTwo(entity, into);
  return {
    kind: "MERGE",
    summary: `${describe(entity)} → ${describe(into)}`,
    decision: { kind: "move", from: entity.id, to: keyOf(into) },
  };
}

export function refuseMerge(entity: Entity, into: Entity): Draft {
  checkTwo(entity, into);
  return {
    kind: "REFUSE_MERGE",
    summary: `${describe(entity)} ≠ ${describe(into)}`,
    decision: { kind: "distinct", entities: [entity.id, into.id] },
  };
}

export function rename(entity: Entity, given: string): Draft {
  const name = checkName(given);
  return {
    kind: "RENAME",
    summary: `${describe(entity)} → ${JSON.stringify(name)}`,
    decision: { kind: "rename", entity: entity.id, name },
  };
}

/** It joins any entity of that type with the same name, as a new mention would. */
export function retype(entity: Entity, type: string, rules: Rules): Draft {
  if (checkLabel("type", type, rules) === entity.type)
    throw new SpangraphError("SAME_TYPE", `${describe(entity)} has that type already; give another.`);
  const name = rules.decisions.givenName(entity.id);
  const to = { name: name ? entity.key : keyName(entity.name, type), type, scope: entity.scope };
  return {
    kind: "RETYPE",
    summary: `${describe(entity)} → ${type}`,
    decision: { kind: "move", from: entity.id, to, name },
  };
}

export interface Split {
  documents?: readonly string[] | null;
  aliases?: readonly string[] | null;
  name?: string | null;
}

export async function split(
  cypher: Cypher,
  entity: Entity,
  { documents, aliases, name }: Split,
): Promise<Draft> {
  const rows = await readNamesByDocument(cypher, entity.id);
  const names = aliases?.map(normaliseName);
  const uses = rows.flatMap((row) =>
    row.names.map(
      (each) => (documents?.includes(row.id) ?? true) && (names?.includes(normaliseName(each)) ?? true),
    ),
  );
  if (!uses.includes(true) || !uses.includes(false)) {
    throw new SpangraphError(
      "SPLIT_INVALID",
      `That would take ${uses.includes(true) ? "all" : "none"} of the mentions of ${describe(entity)}; give some of its documents or aliases.`,
    );
  }
  // Mentions by another name go where that name would by itself. Namesakes need a key of their own.
  const own = aliases
    ?.map((alias) => keyName(alias, entity.type))
    .reduce((a, b) => (b.length > a.length ? b : a));
  const isNamesake =
    documents != null || own === entity.key || (entity.type === "Person" && !own!.includes(" "));
  const to = { name: own ?? entity.key, type: entity.type, scope: isNamesake ? randomUUID() : null };
  return {
    kind: "SPLIT",
    summary: `${describe(entity)} without ${[...(aliases ?? []), ...(documents ?? [])]
      .slice(0, 5)
      .map((each) => JSON.stringify(each))
      .join(", ")}`,
    decision: {
      kind: "move",
      from: entity.id,
      to,
      documents: documents?.slice(),
      names,
      name: name == null ? undefined : checkName(name),
    },
  };
}
