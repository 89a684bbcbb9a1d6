import type { Span } from "../documents/Span.ts";
import type { Extraction } from "../extraction/Extraction.ts";
import { type Ontology, symmetricRelations } from "../networks/Ontology.ts";
import { hashId } from "../resolution/hashId.ts";
import { displayName } from "../resolution/names.ts";
import { resolveEntities } from "../resolution/resolveEntities.ts";
import { confidenceRank } from "./ranks.ts";

export interface SourceDocument {
  id: string;
  title: string | null;
  text: string;
}

export interface ExtractedDocument extends SourceDocument {
  extraction: Extraction;
}

export interface ProjectedEntity {
  id: string;
  key: string;
  type: string;
}

export interface ProjectedMention extends Span {
  chunk: string;
  entity: ProjectedEntity;
  name: string;
  confidence: number;
}

export interface FactEnds {
  id: string;
  subject: string;
  relation: string;
  object: string;
}

/** The properties of an `__Evidence__` node. */
export interface StoredEvidence {
  id: string;
  fact: string;
  rank: string;
  confidence: number;
  model: string;
  documentId: string;
  documentTitle: string | null;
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
  uid: string;
  document: ExtractedDocument;
  chunks: (Span & { uid: string; index: number })[];
  mentions: ProjectedMention[];
  evidence: ProjectedEvidence[];
}

export const documentUid = (corpus: string, id: string) => hashId(corpus, id);
export const contentHash = ({ title, text }: Omit<SourceDocument, "id">) => hashId(title, text);

/** A pure function of its arguments, which is why the graph cannot depend on the order of ingestion. */
export function projectDocument(
  corpus: string,
  document: ExtractedDocument,
  ontology: Ontology,
  threshold: number,
): Projection {
  const { text, extraction } = document;
  const uid = documentUid(corpus, document.id);
  const chunks = extraction.chunks.map((chunk, index) => ({ ...chunk, index, uid: `${uid}-${index}` }));

  const entities = new Map<number, ProjectedEntity>();
  for (const [number, key] of resolveEntities(document.id, text, extraction.mentions)) {
    entities.set(number, {
      id: hashId(corpus, key.type, key.name, key.document),
      key: key.name,
      type: key.type,
    });
  }
  let chunk = 0;
  const mentions = extraction.mentions.map(({ start, end, confidence, entity }): ProjectedMention => {
    while (start >= chunks[chunk]!.end) chunk++;
    return {
      start,
      end,
      confidence,
      chunk: chunks[chunk]!.uid,
      entity: entities.get(entity)!,
      name: displayName(text.slice(start, end)),
    };
  });

  const symmetric = symmetricRelations(ontology);
  const confident = extraction.facts.filter(({ confidence }) => confidence >= threshold);
  const evidence = new Map<string, ProjectedEvidence>();
  for (const { relation, confidence, quote, ...stated } of confident.sort(
    (a, b) => b.confidence - a.confidence,
  )) {
    let [subject, object] = [mentions[stated.subject]!, mentions[stated.object]!];
    if (subject.entity.id === object.entity.id) continue;
    if (symmetric.has(relation) && subject.entity.id > object.entity.id)
      [subject, object] = [object, subject];
    const fact = {
      id: hashId(subject.entity.id, relation, object.entity.id),
      subject: subject.entity.id,
      relation,
      object: object.entity.id,
    };
    const id = hashId(uid, fact.id, quote.start, quote.end);
    if (evidence.has(id)) continue;
    const stored = {
      id,
      fact: fact.id,
      rank: confidenceRank(confidence, id),
      confidence,
      model: extraction.model,
      documentId: document.id,
      documentTitle: document.title,
      quote: text.slice(quote.start, quote.end),
      subject: text.slice(subject.start, subject.end),
      object: text.slice(object.start, object.end),
      offsets: [quote, subject, object].flatMap(({ start, end }) => [start, end]),
    };
    evidence.set(id, { chunk: (subject.start > object.start ? subject : object).chunk, fact, stored });
  }
  return { uid, document, chunks, mentions, evidence: [...evidence.values()] };
}
