import { indexAt, type Span } from "../documents/Span.ts";
import { allowsEnds } from "../networks/Ontology.ts";
import { joinedKey, type Tally } from "../resolution/blocks.ts";
import type { Identity, Trail } from "../resolution/Decisions.ts";
import { hashId } from "../resolution/hashId.ts";
import type { ResolvedReading } from "../resolution/readDocument.ts";
import type { Rules } from "./corpora.ts";
import { confidenceRank } from "./ranks.ts";
import { documentUid, type ExtractedDocument } from "./StoredDocument.ts";

/** The properties of a `FROM_CHUNK` relationship: some mentions, as parallel lists. */
export interface StoredMentions {
  names: string[];
  starts: number[];
  ends: number[];
  confidences: number[];
  /** The id that their key has by itself, where that is not the entity's. */
  via: string | null;
}

export interface Link {
  chunk: string;
  entity: Identity;
  mentions: StoredMentions;
}

export interface FactEnds {
  id: string;
  subject: string;
  relation: string;
  object: string;
}

/** The properties of an `__Evidence__` node. */
export interface StoredEvidence {
  fact: string;
  rank: string;
  relation: string;
  confidence: number;
  /** One of these two is null. */
  model: string | null;
  annotation: string | null;
  documentId: string;
  documentTitle: string | null;
  date: string | null;
  page: number | null;
  quote: string;
  subject: string;
  object: string;
  /** The start and end of the quote, of the subject and of the object. */
  offsets: number[];
}

export interface ProjectedEvidence {
  chunk: string;
  fact: FactEnds;
  stored: StoredEvidence;
}

/** What one document adds to the graph. */
export interface Projection {
  links: Link[];
  evidence: ProjectedEvidence[];
}

export const chunkUid = (uid: string, index: number) => `${uid}-${index}`;

/** For each mention, the entities that it has belonged to. Undefined where the ontology leaves it out. */
export function traceMentions(
  { id, text }: ExtractedDocument,
  { mentions, entities }: ResolvedReading,
  { decisions }: Rules,
  tallies: ReadonlyMap<string, Tally>,
) {
  const trails: (Trail | undefined)[] = [];
  for (const { key, mentions: own } of entities) {
    const start = decisions.start(key, joinedKey(key, tallies));
    for (const index of own)
      trails[index] = decisions.follow(start, id, text.slice(mentions[index]!.start, mentions[index]!.end));
  }
  return trails;
}

/** A pure function of its arguments, which is why the graph cannot depend on the order of ingestion. */
export function projectDocument(
  document: ExtractedDocument,
  reading: ResolvedReading,
  rules: Rules,
  tallies: ReadonlyMap<string, Tally>,
): Projection {
  const { text, extraction, pages } = document;
  const uid = documentUid(rules.corpus, document.id);
  const chunkStarts = extraction.chunks.map(({ start }) => start);
  const chunkAt = (start: number) => chunkUid(uid, indexAt(chunkStarts, start));
  const wordsOf = ({ start, end }: Span) => text.slice(start, end);
  const trails = traceMentions(document, reading, rules, tallies);
  const mentions = reading.mentions.map(({ start, end, confidence }, index) => {
    const trail = trails[index];
    return trail && { start, end, confidence, trail, entity: trail.at(-1)!, chunk: chunkAt(start) };
  });

  const placed = mentions.filter((mention) => mention !== undefined);
  const links = Array.from(
    Map.groupBy(placed, ({ chunk, entity, trail }) => chunk + entity.id + trail[0]!.id).values(),
    (own): Link => {
      const { chunk, entity, trail } = own[0]!;
      return {
        chunk,
        entity,
        mentions: {
          names: own.map(wordsOf),
          starts: own.map(({ start }) => start),
          ends: own.map(({ end }) => end),
          confidences: own.map(({ confidence }) => confidence),
          via: trail[0]!.id === entity.id ? null : trail[0]!.id,
        },
      };
    },
  );

  const relations = new Map(rules.ontology.relations.map((relation) => [relation.name, relation]));
  const confident = reading.facts.filter(({ confidence }) => confidence >= rules.threshold);
  const evidence = new Map<string, ProjectedEvidence>();
  for (const { relation, confidence, quote, annotation, ...ends } of confident.sort(
    (a, b) => b.confidence - a.confidence,
  )) {
    let [subject, object] = [mentions[ends.subject], mentions[ends.object]];
    const known = relations.get(relation);
    if (!subject || !object || subject.entity.id === object.entity.id || (!known && rules.ontology.isOwn))
      continue;
    if (known && !annotation && !allowsEnds(known, subject.entity.key.type, object.entity.key.type)) continue;
    const isRejected = (from: Trail, to: Trail) =>
      rules.decisions.isRejected(from, relation, to, annotation?.sequence ?? 0);
    if (
      isRejected(subject.trail, object.trail) ||
      (known?.symmetric && isRejected(object.trail, subject.trail))
    )
      continue;
    if (known?.symmetric && subject.entity.id > object.entity.id) [subject, object] = [object, subject];

    const fact = {
      id: hashId(subject.entity.id, relation, object.entity.id),
      subject: subject.entity.id,
      relation,
      object: object.entity.id,
    };
    const place = `${fact.id} ${quote.start} ${quote.end}`;
    if (evidence.has(place)) continue;
    const offsets = [quote, subject, object].flatMap(({ start, end }) => [start, end]);
    const later = subject.start > object.start ? subject : object;
    const stored = {
      fact: fact.id,
      // A person's word goes before a model's, however sure.
      rank: confidenceRank(
        confidence,
        (annotation ? "-" : "") + hashId(uid, fact.id, annotation?.id ?? null, ...offsets),
      ),
      relation,
      confidence,
      model: annotation ? null : extraction.model,
      annotation: annotation?.id ?? null,
      documentId: document.id,
      documentTitle: document.title,
      date: document.date ?? null,
      page: pages ? indexAt(pages, quote.start) + 1 : null,
      quote: wordsOf(quote),
      subject: wordsOf(subject),
      object: wordsOf(object),
      offsets,
    };
    evidence.set(place, { chunk: later.chunk, fact, stored });
  }
  return { links, evidence: [...evidence.values()] };
}
