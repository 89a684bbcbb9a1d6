import { addTally, joinsIn, type Tally } from "../resolution/blocks.ts";
import { entityId } from "../resolution/EntityKey.ts";
import { hashId } from "../resolution/hashId.ts";
import type { Cypher, Transaction } from "./Database.ts";
import { corpusTerm } from "./updateEntities.ts";

export interface NameUpdate {
  /** The counts of each block, once changed. */
  tallies: Map<string, Tally>;
  /** The ids of the keys that now join another entity than before. */
  moved: string[];
  /** The element ids of the blocks that are now empty, to be deleted. */
  emptied: string[];
}

export async function readTallies(
  cypher: Cypher,
  corpus: string,
  blocks: readonly string[],
): Promise<Map<string, Tally>> {
  const rows = await cypher.forEach<{ block: string; tally: string }>(
    blocks.map((block) => ({ block, id: corpusTerm(corpus) + hashId(block) })),
    "MATCH (n:__Name__ {id: row.id}) RETURN row.block AS block, n.tally AS tally",
  );
  return new Map(rows.map(({ block, tally }) => [block, JSON.parse(tally)]));
}

/** Adds `changes` to the counts of their blocks. An empty change only reads its block. */
export async function updateNames(
  transaction: Transaction,
  corpus: string,
  changes: ReadonlyMap<string, Tally>,
): Promise<NameUpdate> {
  const prefix = corpusTerm(corpus);
  const blocks = Array.from(changes, ([block, change]) => ({ block, change, id: prefix + hashId(block) }));
  const rows = await transaction.forEach<{ id: string; element: string; tally: string }>(
    blocks.map(({ id }) => id),
    "MATCH (n:__Name__ {id: row}) RETURN row AS id, elementId(n) AS element, n.tally AS tally",
  );
  const stored = new Map(rows.map((row) => [row.id, row]));
  const update: NameUpdate = { tallies: new Map(), moved: [], emptied: [] };
  const written = { created: [] as object[], changed: [] as object[] };

  for (const { block, change, id } of blocks) {
    const old = stored.get(id);
    const before: Tally = JSON.parse(old?.tally ?? "{}");
    const after = addTally({ ...before }, change);
    update.tallies.set(block, after);
    if (Object.keys(change).length === 0) continue;
    const tally = JSON.stringify(after, Object.keys(after).sort());
    if (tally === "{}") update.emptied.push(old!.element);
    else if (old) written.changed.push({ element: old.element, tally });
    else written.created.push({ id, tally });
    if (!old) continue;

    const [was, is] = [before, after].map(
      (counts) =>
        new Map(joinsIn(block, counts).map(({ from, to }) => [entityId(corpus, from), entityId(corpus, to)])),
    );
    update.moved.push(
      ...[...new Set([...was!.keys(), ...is!.keys()])].filter((key) => was!.get(key) !== is!.get(key)),
    );
  }
  await transaction.forEach(written.created, "CREATE (n:__Name__) SET n = row");
  await transaction.forEach(
    written.changed,
    "MATCH (n) WHERE elementId(n) = row.element SET n.tally = row.tally",
  );
  return update;
}
