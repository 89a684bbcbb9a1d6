import { int } from "neo4j-driver";
import { Annotation } from "../resolution/Annotation.ts";
import type { Reading } from "../resolution/applyLabels.ts";
import { labelMover } from "../resolution/passages.ts";
import type { Cypher, Transaction } from "./Database.ts";
import { countRank } from "./ranks.ts";
import { documentUid } from "./StoredDocument.ts";

/** As the node holds it. */
export type AnnotationNode = Omit<Annotation, "labels" | "decision"> & {
  corpus: string;
  labels: string | null;
  decision: string | null;
};

export const ANNOTATION_FIELDS =
  "{.id, .corpus, .sequence, .kind, .author, .createdAt, .summary, .state, .overruledBy, .documentId, .labels, .decision}";

export function parseAnnotation({ corpus, labels, decision, ...rest }: AnnotationNode): Annotation {
  return { ...rest, labels: labels && JSON.parse(labels), decision: decision && JSON.parse(decision) };
}

/** So that an id finds nothing in another corpus. */
const annotationUid = (corpus: string, id: string) => documentUid(corpus, id);

export async function saveAnnotations(
  transaction: Transaction,
  corpus: string,
  annotations: readonly Annotation[],
): Promise<void> {
  const rows = annotations
    .map((annotation) => Annotation.parse(annotation))
    .map(({ labels, decision, ...rest }) => ({
      ...rest,
      corpus,
      uid: annotationUid(corpus, rest.id),
      sequence: int(rest.sequence),
      rank: countRank(rest.sequence, ""),
      document: rest.documentId == null ? null : documentUid(corpus, rest.documentId),
      decides: decision && rest.state !== "UNDONE" ? corpus : null,
      labels: labels && JSON.stringify(labels),
      decision: decision && JSON.stringify(decision),
    }));
  await transaction.forEach(rows, "MERGE (a:__Annotation__ {uid: row.uid}) SET a = row");
}

export async function readAnnotation(
  cypher: Cypher,
  corpus: string,
  id: string,
): Promise<AnnotationNode | undefined> {
  const [row] = await cypher.forEach<{ node: AnnotationNode }>(
    [annotationUid(corpus, id)],
    `MATCH (a:__Annotation__ {uid: row}) RETURN a ${ANNOTATION_FIELDS} AS node`,
  );
  return row?.node;
}

/** By the uid of their document, in their order. */
export async function readAnnotationsOf(
  cypher: Cypher,
  uids: readonly string[],
): Promise<Map<string, Annotation[]>> {
  const rows = await cypher.forEach<{ uid: string; node: AnnotationNode }>(
    uids,
    `MATCH (a:__Annotation__) WHERE a.document = row AND a.rank > '' RETURN row AS uid, a ${ANNOTATION_FIELDS} AS node ORDER BY node.sequence`,
  );
  return new Map(
    Array.from(
      Map.groupBy(rows, ({ uid }) => uid),
      ([uid, own]) => [uid, own.map(({ node }) => parseAnnotation(node))],
    ),
  );
}

/** Moves annotations to where their passages now are, in a new version of a document, or marks them stale. */
export function anchorAnnotations(
  annotations: readonly Annotation[],
  text: string,
  isNewVersion: boolean,
): Annotation[] {
  let move: ReturnType<typeof labelMover> | undefined;
  return annotations.map((annotation) => {
    const { labels, state } = annotation;
    if (!labels || state === "UNDONE" || (!isNewVersion && state !== "STALE")) return annotation;
    move ??= labelMover(text);
    const moved = move(labels);
    return { ...annotation, labels: moved ?? labels, state: moved ? "ACTIVE" : "STALE" };
  });
}

/** Stores what a reading has changed about its annotations: where they are, and which are overruled. */
export async function saveStates(
  transaction: Transaction,
  corpus: string,
  before: readonly Annotation[],
  read: readonly { annotations: Annotation[]; reading: Reading }[],
): Promise<void> {
  const stateOf = ({ state, overruledBy, labels }: Annotation) =>
    `${state} ${overruledBy ?? ""} ${labels?.passages.map(({ start }) => start)}`;
  const was = new Map(before.map((annotation) => [annotation.id, stateOf(annotation)]));
  const now = read.flatMap(({ annotations, reading }) =>
    annotations.map((annotation): Annotation => {
      const overruledBy = reading.overruled.get(annotation.id) ?? null;
      const isApplied = annotation.state === "ACTIVE" || annotation.state === "OVERRULED";
      return {
        ...annotation,
        overruledBy,
        state: !isApplied ? annotation.state : overruledBy ? "OVERRULED" : "ACTIVE",
      };
    }),
  );
  await saveAnnotations(
    transaction,
    corpus,
    now.filter((annotation) => stateOf(annotation) !== was.get(annotation.id)),
  );
}

/** A deleted document takes its annotations along. The rejection of a fact stays, without the words of the document. */
export async function deleteAnnotations(
  transaction: Transaction,
  corpus: string,
  annotations: readonly Annotation[],
): Promise<void> {
  const lasting = annotations.filter(({ decision, state }) => decision && state !== "UNDONE");
  await saveAnnotations(
    transaction,
    corpus,
    lasting.map((annotation) => ({
      ...annotation,
      documentId: null,
      labels: null,
      overruledBy: null,
      state: "ACTIVE",
    })),
  );
  await transaction.forEach(
    annotations
      .filter((annotation) => !lasting.includes(annotation))
      .map(({ id }) => annotationUid(corpus, id)),
    "MATCH (a:__Annotation__ {uid: row}) DELETE a",
  );
}
