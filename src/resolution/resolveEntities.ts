import type { Mention } from "../extraction/Extraction.ts";
import { groupBy } from "../groupBy.ts";
import { displayName, normaliseName } from "./names.ts";

/** What makes two documents' entities the same. It depends on one document alone. */
export interface EntityKey {
  /** The entity's fullest name in the document, normalised. */
  name: string;
  type: string;
  /** Set for a name too short to identify anyone outside its document. */
  document: string | null;
}

function voteOnType(mentions: readonly Mention[]): string {
  const votes = new Map<string, number>();
  for (const { type, confidence } of mentions) votes.set(type, (votes.get(type) ?? 0) + confidence);
  return [...votes].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

const wordCount = (name: string) => name.split(" ").length;

/** The name with the most words; of those, the commonest. */
function fullestName(names: readonly string[]): string {
  const ranked = Array.from(groupBy(names, String), ([name, uses]) => ({
    name: normaliseName(name),
    count: uses.length,
  }));
  return ranked.sort((a, b) => wordCount(b.name) - wordCount(a.name) || b.count - a.count)[0]!.name;
}

/** The key of each of a document's own entities, by its number. */
export function resolveEntities(
  documentId: string,
  text: string,
  mentions: readonly Mention[],
): Map<number, EntityKey> {
  const keys = new Map<number, EntityKey>();
  for (const [entity, own] of groupBy(mentions, (mention) => mention.entity)) {
    const type = voteOnType(own);
    const name = fullestName(own.map(({ start, end }) => displayName(text.slice(start, end))));
    const isBareSurname = type === "Person" && wordCount(name) === 1;
    keys.set(entity, { name, type, document: isBareSurname ? documentId : null });
  }
  return keys;
}
