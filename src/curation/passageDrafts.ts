// Annotations on mentions, facts and passages. Each function checks what it is given, and drafts one.
import { covers, overlap, type Span, samePlace } from "../documents/Span.ts";
import type { Draft } from "../graph/annotate.ts";
import type { Rules } from "../graph/corpora.ts";
import type { Cypher } from "../graph/Database.ts";
import { readBestEvidence, readFacts } from "../graph/queries/lookUps.ts";
import { documentUid } from "../graph/StoredDocument.ts";
import type { PassageLabels } from "../resolution/Annotation.ts";
import { labelsOf } from "../resolution/CorpusOntology.ts";
import { sentenceWidener } from "../resolution/passages.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { checkOf, evidenceId, missingEvidence, parseEvidenceId } from "./evidenceId.ts";
import {
  checkLabel,
  checkSpan,
  labelsIn,
  type OpenDocument,
  openDocuments,
  quoted,
  typedSpan,
} from "./OpenDocument.ts";

type End = Span & { type?: string | null };
type Stated = PassageLabels["facts"][number];
export type Verdict = "ACCEPT" | "REJECT" | "CORRECT";

/** What to put in a statement's place. Anything left out stays as it was. */
export interface Correction {
  relation?: string | null;
  subject?: End | null;
  object?: End | null;
  reverse?: boolean | null;
}

const describe = (document: OpenDocument, { subject, relation, object }: Stated) =>
  `${quoted(document, subject)} ${relation} ${quoted(document, object)}`;

function statement(
  document: OpenDocument,
  rules: Rules,
  given: { subject: End; relation: string; object: End },
  quote?: Span,
): Stated {
  const [subject, object] = [
    typedSpan(document, given.subject, rules),
    typedSpan(document, given.object, rules),
  ];
  if (samePlace(subject, object))
    throw new SpangraphError(
      "PAIR_INVALID",
      "The subject and the object are the same words; give two different places in the text.",
    );
  const both = { start: Math.min(subject.start, object.start), end: Math.max(subject.end, object.end) };
  return {
    subject,
    relation: checkLabel("relation", given.relation, rules),
    object,
    quote: quote ?? sentenceWidener(document.text)(both),
    isTrue: true,
  };
}

export function addFact(
  document: OpenDocument,
  rules: Rules,
  fact: { subject: End; relation: string; object: End; quote?: Span | null },
): Draft {
  const stated = statement(document, rules, fact, fact.quote ? checkSpan(document, fact.quote) : undefined);
  return {
    kind: "ADD_FACT",
    summary: describe(document, stated),
    documentId: document.id,
    labels: labelsIn(document, { facts: [stated] }),
  };
}

export async function judgeEvidence(
  cypher: Cypher,
  rules: Rules,
  id: string,
  kind: Verdict,
  correction: Correction = {},
): Promise<Draft> {
  const { uid, check, relation, quote, ...ends } = parseEvidenceId(id);
  const [document] = await openDocuments(cypher, rules, [uid]);
  if (!document || checkOf(document.text.slice(quote.start, quote.end)) !== check) throw missingEvidence(id);
  const subject = typedSpan(document, ends.subject, rules);
  const object = typedSpan(document, ends.object, rules);
  const facts = [{ subject, relation, object, quote: checkSpan(document, quote), isTrue: kind === "ACCEPT" }];
  if (kind === "ACCEPT" && rules.ontology.isOwn) checkLabel("relation", relation, rules);
  if (kind === "CORRECT") {
    const pair = [correction.subject ?? subject, correction.object ?? object];
    if (correction.reverse) pair.reverse();
    const hasNewEnd = (correction.subject ?? correction.object) != null;
    facts.push(
      statement(
        document,
        rules,
        { subject: pair[0]!, relation: correction.relation ?? relation, object: pair[1]! },
        hasNewEnd ? undefined : quote,
      ),
    );
  }
  return {
    kind,
    summary: facts.map((fact) => describe(document, fact)).join(" → "),
    documentId: document.id,
    labels: labelsIn(document, { facts }),
  };
}

/** A verdict on a fact is that verdict on its best evidence. Any but acceptance also covers all other evidence, now and later. */
export async function judgeFact(
  cypher: Cypher,
  rules: Rules,
  id: string,
  kind: Verdict,
  correction?: Correction,
): Promise<Draft> {
  const [fact] = await readFacts(cypher, [{ corpus: rules.corpus, id }]);
  if (!fact)
    throw new SpangraphError(
      "FACT_NOT_FOUND",
      `The corpus has no fact ${JSON.stringify(id.slice(0, 100))}; it may have been rejected, or one of its ends merged.`,
    );
  const [best] = await readBestEvidence(cypher, [id]);
  const evidence = evidenceId(
    documentUid(rules.corpus, best!.documentId),
    fact.relation,
    best!.quote,
    best!.offsets,
  );
  const draft = await judgeEvidence(cypher, rules, evidence, kind, correction);
  return kind === "ACCEPT"
    ? draft
    : {
        ...draft,
        decision: {
          kind: "reject",
          subject: fact.subject.id,
          relation: fact.relation,
          object: fact.object.id,
        },
      };
}

function existing(document: OpenDocument, { start, end }: Span): Span {
  if (document.reading.mentions.some((mention) => samePlace(mention, { start, end }))) return { start, end };
  throw new SpangraphError(
    "MENTION_NOT_FOUND",
    `The document has no mention from ${start} to ${end}; take the offsets from its mentions.`,
  );
}

export function addMention(document: OpenDocument, rules: Rules, given: End): Draft {
  const mention = typedSpan(document, given, rules);
  return {
    kind: "ADD_MENTION",
    summary: `${quoted(document, mention)} (${mention.type})`,
    documentId: document.id,
    labels: labelsIn(document, { mentions: [mention] }),
  };
}

export function changeMention(
  document: OpenDocument,
  rules: Rules,
  from: Span,
  to: { start?: number | null; end?: number | null; type?: string | null },
): Draft {
  const replaces = existing(document, from);
  const type = to.type ?? typedSpan(document, replaces, rules).type;
  const mention = typedSpan(
    document,
    { start: to.start ?? from.start, end: to.end ?? from.end, type },
    rules,
  );
  const summary = `${quoted(document, replaces)} → ${quoted(document, mention)} (${type})`;
  return {
    kind: "CHANGE_MENTION",
    summary,
    documentId: document.id,
    labels: labelsIn(document, { mentions: [{ ...mention, replaces }] }),
  };
}

export function removeMention(document: OpenDocument, given: Span): Draft {
  const span = existing(document, given);
  return {
    kind: "REMOVE_MENTION",
    summary: quoted(document, span),
    documentId: document.id,
    labels: labelsIn(document, { notMentions: [span] }),
  };
}

/** Keeps what a passage now shows, so that no later model adds to it or takes from it. */
export function markComplete(
  document: OpenDocument,
  rules: Rules,
  given: Span,
  shown: ReadonlySet<object>,
): Draft {
  const passage = sentenceWidener(document.text)(checkSpan(document, given));
  const typed = new Map(
    document.reading.entities.flatMap(({ key, mentions }, entity) =>
      mentions.map((index) => [index, { type: key.type, entity }] as const),
    ),
  );
  const mentionAt = (index: number) => {
    const { start, end } = document.reading.mentions[index]!;
    return { start, end, ...typed.get(index)! };
  };
  const inside = [...typed.keys()].map(mentionAt).filter((mention) => overlap(passage, mention));
  const numbers = [...new Set(inside.map(({ entity }) => entity))];
  const endAt = (index: number) => (({ entity, ...end }) => end)(mentionAt(index));
  const facts = document.reading.facts
    .filter((fact) => shown.has(fact) && covers(passage, fact.quote))
    .map(({ subject, relation, object, quote }) => ({
      subject: endAt(subject),
      relation,
      object: endAt(object),
      quote,
      isTrue: true,
    }));
  const { types, relations } = labelsOf(rules.ontology);
  const labels = {
    complete: { types, relations: relations.map(({ name }) => name) },
    mentions: inside.map((mention) => ({ ...mention, entity: numbers.indexOf(mention.entity) })),
    facts,
  };
  return {
    kind: "COMPLETE",
    summary: `${inside.length} mentions and ${facts.length} facts`,
    documentId: document.id,
    labels: labelsIn(document, labels, [passage]),
  };
}
