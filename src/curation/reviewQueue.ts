import { overlap, placeOf, type Span } from "../documents/Span.ts";
import { type Rules, rulesOf } from "../graph/corpora.ts";
import type { Database } from "../graph/Database.ts";
import type { StoredEvidence } from "../graph/projectDocument.ts";
import { countJudged, doubtfulDocuments, reserve, reservedByOthers } from "../graph/reviews.ts";
import { documentUid } from "../graph/StoredDocument.ts";
import { passageSpans } from "../resolution/Annotation.ts";
import { doubtOf, UNEXPLAINED } from "../resolution/doubt.ts";
import { hashId } from "../resolution/hashId.ts";
import { sentenceWidener } from "../resolution/passages.ts";
import { type OpenDocument, openDocuments } from "./OpenDocument.ts";
import { viewDocument } from "./viewDocument.ts";

export type ReviewKind = "FACT" | "PASSAGE";

export interface ReviewItem {
  id: string;
  kind: ReviewKind;
  corpus: string;
  documentId: string;
  passage: Span & { text: string };
  /** The model's statements: the one in doubt, or all in the passage. */
  statements: StoredEvidence[];
  /** What each statement could teach, by relation. */
  doubts: [relation: string, doubt: number][];
}

/** Each item that is taken makes the others of its document, or with its very words, worth this much as before. */
const VARIETY = { document: 0.8, passage: 0.3 };
/** In UTF-16 code units. A passage's worth is shared over its length, since reading takes time. */
const SHORT_PASSAGE = 150;

async function candidatesIn(
  database: Database,
  rules: Rules,
  document: OpenDocument,
  kind: ReviewKind,
): Promise<ReviewItem[]> {
  const { mentions, evidence } = await viewDocument(database, rules, document, 0);
  const done = document.annotations.flatMap(({ labels, state }) =>
    labels?.complete && state !== "UNDONE" && state !== "STALE" ? passageSpans(labels) : [],
  );
  const quoteOf = ({ offsets: [start = 0, end = 0] }: StoredEvidence) => ({ start, end });
  const item = ({ start, end }: Span, statements: StoredEvidence[]): ReviewItem => ({
    id: hashId(document.id, start, end, kind === "FACT" ? statements[0]!.rank : null),
    kind,
    corpus: rules.corpus,
    documentId: document.id,
    passage: { start, end, text: document.text.slice(start, end) },
    statements,
    doubts:
      statements.length > 0
        ? statements.map(({ relation, confidence }) => [relation, doubtOf(confidence)])
        : [["", UNEXPLAINED]],
  });
  const open = evidence.filter(({ annotation }) => !annotation);
  if (kind === "FACT") return open.map((statement) => item(quoteOf(statement), [statement]));

  const widen = sentenceWidener(document.text);
  const stating = Map.groupBy(open, (statement) => placeOf(quoteOf(statement)));
  const sentences = [...Map.groupBy(mentions.map(widen), placeOf).values()].filter(
    (same) => same.length > 1 || stating.has(placeOf(same[0]!)),
  );
  return sentences.flatMap(([sentence]) =>
    done.some((passage) => overlap(passage, sentence!))
      ? []
      : [item(sentence!, stating.get(placeOf(sentence!)) ?? [])],
  );
}

/** Takes the most doubtful item, again and again. A relation is worth less the more of it has been judged or taken. */
function choose(candidates: ReviewItem[], judged: Map<string, number>, count: number): ReviewItem[] {
  const discounts = new Map(
    candidates.map((item) => [
      item,
      item.kind === "PASSAGE" ? Math.min(1, (SHORT_PASSAGE / item.passage.text.length) ** 0.5) : 1,
    ]),
  );
  const worth = (item: ReviewItem) =>
    discounts.get(item)! *
    item.doubts.reduce(
      (total, [relation, doubt]) => total + doubt / (3 + (judged.get(relation) ?? 0)) ** 0.25,
      0,
    );
  const chosen: ReviewItem[] = [];
  while (chosen.length < count && discounts.size > 0) {
    const best = [...discounts.keys()]
      .map((item) => ({ item, worth: worth(item) }))
      .reduce((a, b) => (b.worth > a.worth ? b : a)).item;
    chosen.push(best);
    discounts.delete(best);
    for (const [relation] of best.doubts) judged.set(relation, (judged.get(relation) ?? 0) + 1);
    for (const [item, discount] of discounts) {
      const factor =
        item.passage.text === best.passage.text
          ? VARIETY.passage
          : item.documentId === best.documentId
            ? VARIETY.document
            : 1;
      discounts.set(item, discount * factor);
    }
  }
  return chosen;
}

/** What is most worth a reviewer's time next. The items are theirs for a while, so that nobody else gets them. */
export async function nextReviews(
  database: Database,
  corpus: string,
  reviewer: string,
  kind: ReviewKind,
  count: number,
): Promise<ReviewItem[]> {
  const rules = await rulesOf(database, corpus);
  const ids = await doubtfulDocuments(database, corpus);
  const candidates: ReviewItem[] = [];
  for (const document of await openDocuments(
    database,
    rules,
    ids.map((id) => documentUid(corpus, id)),
  )) {
    candidates.push(...(await candidatesIn(database, rules, document, kind)));
  }
  const judged = await countJudged(database, corpus);
  return reserve(database, corpus, reviewer, async (transaction) => {
    const taken = await reservedByOthers(transaction, corpus, reviewer);
    return choose(
      candidates.filter(({ id }) => !taken.has(id)),
      new Map(judged),
      count,
    );
  });
}
