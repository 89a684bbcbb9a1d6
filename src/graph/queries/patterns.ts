import { SpangraphError } from "../../SpangraphError.ts";
import type { Database } from "../Database.ts";
import type { FactEnds } from "../projectDocument.ts";
import { factCondition, type Role } from "./facts.ts";
import { indexed } from "./Listing.ts";
import { readEntities } from "./lookUps.ts";
import { entitiesNamed } from "./search.ts";

export interface EntityPattern {
  id?: string | null;
  name?: string | null;
  type?: string | null;
  facts?: readonly FactPattern[] | null;
}

export interface FactPattern {
  relation?: string | null;
  direction?: "OUTGOING" | "INCOMING" | "BOTH" | null;
  entity?: EntityPattern | null;
}

export const ROLES = { OUTGOING: ["subject"], INCOMING: ["object"], BOTH: ["subject", "object"] } as const;
const MAX_STEPS = 8;
const MAX_FACTS_PER_STEP = 50_000;

/** For each entity that fits, the ids of the facts that show it to. */
type Matches = Map<string, string[]>;

const opposite = (role: Role): Role => (role === "subject" ? "object" : "subject");
const stepsIn = (pattern?: EntityPattern | null): number =>
  (pattern?.facts ?? []).reduce((count, { entity }) => count + 1 + stepsIn(entity), 0);
const isAnchored = (pattern?: EntityPattern | null): boolean =>
  (pattern?.id ?? pattern?.name) != null || (pattern?.facts ?? []).some(({ entity }) => isAnchored(entity));

/** The entities that fit a pattern. It works outwards from those that the pattern names. */
export async function matchPattern(
  database: Database,
  corpus: string,
  root: EntityPattern,
  symmetric: ReadonlySet<string>,
  minConfidence?: number | null,
): Promise<Matches> {
  if (stepsIn(root) === 0 || stepsIn(root) > MAX_STEPS) {
    throw new SpangraphError(
      "PATTERN_INVALID",
      `The pattern has ${stepsIn(root)} facts; give it from 1 to ${MAX_STEPS}.`,
    );
  }

  /** The facts of a step that have one of `ids` in a role, or all of them, with the pattern's own end as `near`. */
  async function follow({ relation, direction }: FactPattern, ids?: Iterable<string>, isFar = false) {
    const { condition, parameters } = factCondition({ relation, minConfidence });
    const roles = ROLES[symmetric.has(relation!) ? "BOTH" : (direction ?? "OUTGOING")];
    const owners = ids ? [...ids] : [corpus];
    const found = await Promise.all(
      roles.map(async (role) => {
        const equalities = ids
          ? { [isFar ? opposite(role) : role]: "row" }
          : { corpus: "row", ...(relation != null && { relation: "$relation" }) };
        const facts = await database.forEach<FactEnds>(
          owners,
          `${indexed("__Fact__", equalities, condition).match} RETURN n.id AS id, n.subject AS subject, n.object AS object LIMIT ${MAX_FACTS_PER_STEP + 1}`,
          parameters,
        );
        if (facts.length <= MAX_FACTS_PER_STEP)
          return facts.map((fact) => ({ id: fact.id, near: fact[role], far: fact[opposite(role)] }));
        throw new SpangraphError(
          "PATTERN_TOO_BROAD",
          `One step of the pattern has more than ${MAX_FACTS_PER_STEP} facts; name an entity in it, or raise minConfidence.`,
        );
      }),
    );
    return found.flat();
  }

  async function named({ id, name }: EntityPattern): Promise<string[] | undefined> {
    if (id != null)
      return (await readEntities(database, [{ corpus, id }])).flatMap((entity) => entity?.id ?? []);
    return name == null ? undefined : entitiesNamed(database, corpus, name);
  }

  async function solve(pattern: EntityPattern, among?: Set<string>): Promise<Matches> {
    const ids = (await named(pattern))?.filter((id) => among?.has(id) ?? true) ?? among;
    let matches: Matches | undefined = ids && new Map(Array.from(ids, (id) => [id, []]));
    for (const step of (pattern.facts ?? []).toSorted(
      (a, b) => Number(isAnchored(b.entity)) - Number(isAnchored(a.entity)),
    )) {
      const other = step.entity ?? {};
      const anchored = !matches && isAnchored(other) ? await solve(other) : undefined;
      const facts = await follow(step, (anchored ?? matches)?.keys(), anchored !== undefined);
      const ends = anchored ?? (await solve(other, new Set(facts.map(({ far }) => far))));
      const next: Matches = new Map();
      for (const { id, near, far } of facts) {
        if (ends.has(far) && !next.has(near))
          next.set(near, [...(matches?.get(near) ?? []), id, ...ends.get(far)!]);
      }
      matches = next;
    }
    if (pattern.type == null) return matches!;
    const typed = await database.forEach<{ id: string }>(
      [...matches!.keys()],
      "MATCH (e:__Entity__ {id: row}) WHERE e.type = $type RETURN row AS id",
      { type: pattern.type },
    );
    return new Map(typed.map(({ id }) => [id, matches!.get(id)!]));
  }

  return solve(root);
}
