import type { Reading } from "./applyLabels.ts";
import type { CorpusOntology } from "./CorpusOntology.ts";

/** From 0, for a sure answer either way, to 1. */
export const doubtOf = (confidence: number) => 4 * confidence * (1 - confidence);

/** A document with names but no facts at all may hold what the model has never learnt. */
export const UNEXPLAINED = 0.2;

/** How much a reviewer could teach on a document: the doubt of its three least sure facts that the corpus can hold. */
export function documentDoubt(
  { facts: all, mentions }: Reading,
  { isOwn, relations }: CorpusOntology,
): number {
  const known = new Set(relations.map(({ name }) => name));
  const facts = isOwn ? all.filter(({ relation }) => known.has(relation)) : all;
  const doubts = facts.map(({ confidence }) => doubtOf(confidence)).sort((a, b) => b - a);
  const base = facts.length === 0 && mentions.some(({ annotation }) => !annotation) ? UNEXPLAINED : 0;
  return doubts.slice(0, 3).reduce((a, b) => a + b, base);
}
