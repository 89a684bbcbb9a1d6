import type { Annotation, Decision } from "./Annotation.ts";
import { type EntityKey, entityId } from "./EntityKey.ts";
import { normaliseName } from "./names.ts";

type Of<Kind> = Extract<Decision, { kind: Kind }> & { sequence: number };

export interface Identity {
  id: string;
  key: EntityKey;
}

/** The entities that a mention has belonged to, each since the decision with that sequence number. */
export type Trail = (Identity & { since: number })[];

/** A corpus's decisions on entities and facts, which are replayed in their order for each mention. */
export class Decisions {
  readonly #corpus: string;
  readonly #moves: Map<string, Of<"move">[]>;
  readonly #rejections: Map<string, Of<"reject">[]>;
  readonly #names = new Map<string, string>();
  readonly #pinned = new Set<string>();
  readonly #distinct = new Set<string>();

  constructor(corpus: string, annotations: readonly Pick<Annotation, "sequence" | "decision">[]) {
    this.#corpus = corpus;
    const all = annotations.flatMap(({ sequence, decision }) =>
      decision ? [{ ...decision, sequence }] : [],
    );
    this.#moves = Map.groupBy(
      all.filter((decision) => decision.kind === "move"),
      ({ from }) => from,
    );
    this.#rejections = Map.groupBy(
      all.filter((decision) => decision.kind === "reject"),
      ({ subject }) => subject,
    );
    for (const decision of all) {
      const ids = this.entitiesOf(decision);
      if (decision.kind === "reject") continue;
      for (const id of ids) this.#pinned.add(id);
      if ("name" in decision && decision.name) this.#names.set(ids.at(-1)!, decision.name);
      if (decision.kind !== "rename") this.#distinct.add(String(ids.toSorted()));
    }
  }

  entitiesOf(decision: Decision): string[] {
    if (decision.kind === "move") return [decision.from, entityId(this.#corpus, decision.to)];
    if (decision.kind === "reject") return [decision.subject, decision.object];
    return decision.kind === "rename" ? [decision.entity] : decision.entities;
  }

  givenName = (id: string) => this.#names.get(id);

  /** Whether someone has already looked at the two, and left them apart. */
  areDistinct = (a: string, b: string) => this.#distinct.has(String([a, b].sort()));

  /** `joined` is where the rules put the key. They leave alone one that a person has decided on. */
  start(key: EntityKey, joined: EntityKey): Trail {
    const id = entityId(this.#corpus, key);
    const own = { id, key, since: 0 };
    return joined === key || this.#pinned.has(id)
      ? [own]
      : [own, { id: entityId(this.#corpus, joined), key: joined, since: 0 }];
  }

  follow(trail: Trail, documentId: string, name: string): Trail {
    const { id, since } = trail.at(-1)!;
    const move = this.#moves
      .get(id)
      ?.find(
        ({ sequence, documents, names }) =>
          sequence > since &&
          (documents?.includes(documentId) ?? true) &&
          (names?.includes(normaliseName(name)) ?? true),
      );
    return move
      ? this.follow(
          [...trail, { id: entityId(this.#corpus, move.to), key: move.to, since: move.sequence }],
          documentId,
          name,
        )
      : trail;
  }

  /** Every entity to which something has been moved from these, and they themselves. Whole moves come first. */
  reachable(ids: readonly string[]): string[] {
    const found = new Set(ids);
    const isPartial = ({ documents, names }: Of<"move">) => Number(Boolean(documents ?? names));
    for (const id of found) {
      for (const move of this.#moves.get(id)?.toSorted((a, b) => isPartial(a) - isPartial(b)) ?? [])
        found.add(entityId(this.#corpus, move.to));
    }
    return [...found];
  }

  /** Whether a fact between these ends was rejected after the annotation numbered `since`. */
  isRejected(subject: Trail, relation: string, object: Trail, since: number): boolean {
    const was = (trail: Trail, id: string, sequence: number) => {
      const until = trail.filter((step) => step.since < sequence);
      return until.some((step) => step.id === id && step.since === until.at(-1)!.since);
    };
    const rejections = subject
      .flatMap(({ id }) => this.#rejections.get(id) ?? [])
      .filter((each) => each.relation === relation);
    return rejections.some(
      (each) =>
        each.sequence > since &&
        was(subject, each.subject, each.sequence) &&
        was(object, each.object, each.sequence),
    );
  }
}
