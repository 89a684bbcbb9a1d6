import { randomUUID } from "node:crypto";
import type { Annotation, Decision } from "../resolution/Annotation.ts";
import type { Identity } from "../resolution/Decisions.ts";
import { hashId } from "../resolution/hashId.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { parseAnnotation, readAnnotation, saveAnnotations } from "./annotations.ts";
import { type Corpus, inCorpus, type Rules, readRules, reviseCorpus } from "./corpora.ts";
import type { Database, Transaction } from "./Database.ts";
import { outdateDocuments, outdateEntities, outdateFact, outdateJoinedKeys } from "./outdated.ts";
import { documentUid } from "./StoredDocument.ts";
import { settle } from "./settle.ts";
import { updateEntities } from "./updateEntities.ts";

export type Draft = Pick<Annotation, "kind" | "summary" | "documentId" | "labels" | "decision">;

/** Marks the documents that a decision, or taking it back, can change, and gives the entities their names. */
async function propagate(
  transaction: Transaction,
  corpus: Corpus,
  decision: Decision,
  isUndone: boolean,
): Promise<void> {
  const rules = await readRules(transaction, await reviseCorpus(transaction, corpus));
  const ids = rules.decisions.entitiesOf(decision);
  if (isUndone) {
    // The rules may now move these keys, and later decisions may have taken their mentions anywhere.
    await outdateEntities(
      transaction,
      rules.decisions.reachable(decision.kind === "reject" ? ids.slice(0, 1) : ids),
    );
    await outdateJoinedKeys(transaction, ids);
  } else if (decision.kind === "reject") {
    await outdateFact(transaction, hashId(decision.subject, decision.relation, decision.object));
  } else if (decision.kind === "move") {
    await outdateEntities(transaction, [decision.from]);
    await outdateJoinedKeys(transaction, ids.slice(1));
  }
  const named = await transaction.forEach<Identity>(
    ids,
    "MATCH (e:__Entity__ {id: row}) RETURN e.id AS id, {name: e.key, type: e.type, scope: e.scope} AS key",
  );
  await updateEntities(transaction, rules, [], [], named);
}

/**
 * Stores annotations, and returns once the graph shows them. `draft` runs under the corpus's lock, so what it has
 * checked still holds when they are stored.
 */
export async function annotate(
  database: Database,
  name: string,
  author: string,
  draft: (transaction: Transaction, rules: Rules) => Promise<Draft[]>,
): Promise<Annotation[]> {
  const annotations = await inCorpus(database, name, async (transaction, corpus) => {
    const drafts = await draft(transaction, await readRules(transaction, corpus));
    const stored = drafts.map((each, index): Annotation => {
      // One that is imported comes before its document, and is placed when that is written.
      const state = each.kind === "IMPORT" ? "STALE" : "ACTIVE";
      return {
        ...each,
        id: randomUUID(),
        sequence: corpus.sequence + index + 1,
        author,
        createdAt: new Date().toISOString(),
        state,
      };
    });
    await saveAnnotations(transaction, name, stored);
    await transaction.run(
      "MATCH (c:__Corpus__ {name: $name}) SET c.sequence = c.sequence + toInteger($count)",
      { name, count: stored.length },
    );
    await outdateDocuments(
      transaction,
      stored.flatMap(({ documentId }) => (documentId == null ? [] : [documentUid(name, documentId)])),
    );
    for (const { decision } of stored) if (decision) await propagate(transaction, corpus, decision, false);
    return stored;
  });
  await settle(database, name);
  return annotations;
}

/** The annotation stays in the list, and no longer counts. */
export async function undoAnnotation(database: Database, name: string, id: string): Promise<Annotation> {
  const undone = await inCorpus(database, name, async (transaction, corpus) => {
    const node = await readAnnotation(transaction, name, id);
    if (!node)
      throw new SpangraphError(
        "ANNOTATION_NOT_FOUND",
        `The corpus has no annotation ${JSON.stringify(id.slice(0, 100))}; take an id from its annotations.`,
      );
    const annotation: Annotation = { ...parseAnnotation(node), state: "UNDONE", overruledBy: null };
    await saveAnnotations(transaction, name, [annotation]);
    if (annotation.documentId != null)
      await outdateDocuments(transaction, [documentUid(name, annotation.documentId)]);
    if (annotation.decision) await propagate(transaction, corpus, annotation.decision, true);
    return annotation;
  });
  await settle(database, name);
  return undone;
}

/** Stores annotations as they were, ahead of their documents. */
export async function restoreAnnotations(
  database: Database,
  name: string,
  annotations: readonly Annotation[],
): Promise<void> {
  await inCorpus(database, name, async (transaction, corpus) => {
    await saveAnnotations(transaction, name, annotations);
    await reviseCorpus(transaction, corpus, {
      sequence: Math.max(corpus.sequence, ...annotations.map(({ sequence }) => sequence)),
    });
  });
}
