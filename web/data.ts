// The shapes that several views ask the API for, each with its selection.

export interface Span {
  text: string;
  start: number;
  end: number;
}

export interface Page<Item> {
  nodes: Item[];
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}
export const PAGE_INFO = "pageInfo { hasNextPage endCursor }";

export interface Entity {
  id: string;
  name: string;
  type: string;
  mentionCount: number;
}
export const ENTITY = "id name type mentionCount";

export interface Fact {
  id: string;
  subject: Entity;
  relation: string;
  object: Entity;
  confidence: number;
}
export const FACT = `id relation confidence subject { ${ENTITY} } object { ${ENTITY} }`;

export interface Evidence {
  id: string;
  relation: string;
  confidence: number;
  page: number | null;
  model: string | null;
  quote: Span;
  subject: Span;
  object: Span;
  document: { id: string; title: string | null };
}
export const EVIDENCE =
  "id relation confidence page model quote { text start end } subject { text start end } object { text start end } document { id title }";

export interface Relation {
  name: string;
  description: string | null;
  subjectTypes: string[] | null;
  objectTypes: string[] | null;
  symmetric: boolean;
  singleValued: boolean;
}

export interface Corpus {
  name: string;
  threshold: number;
  documentCount: number;
  entityCount: number;
  factCount: number;
  factsByRelation: { name: string; count: number }[];
  ontology: { types: { name: string }[]; relations: Relation[] };
}
export const CORPUS = `name threshold documentCount entityCount factCount factsByRelation { name count }
  ontology { types { name } relations { name description subjectTypes objectTypes symmetric singleValued } }`;

export const percent = (share: number) => `${Math.round(100 * share)}%`;
export const spoken = (relation: string) => relation.replaceAll("_", " ").toLowerCase();
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString()} ${count === 1 ? one : many}`;

const HUES: Record<string, number> = {
  Person: 226,
  Organization: 32,
  Location: 158,
  Date: 280,
  Number: 196,
  Misc: 338,
};

export function colourOf(type: string): string {
  const hue = HUES[type] ?? [...type].reduce((hash, letter) => (hash * 47 + letter.codePointAt(0)!) % 360, 0);
  return `hsl(${hue}, 68%, 52%)`;
}
