import type { Mention } from "./Extraction.ts";

/** A mention this confident of its type may be another thing of the same name. */
export const SURE = 0.9;

/** The type that one entity's mentions have most confidence in. */
export function voteOnType(mentions: readonly Mention[]): string {
  const votes = new Map<string, number>();
  for (const { type, confidence } of mentions) votes.set(type, (votes.get(type) ?? 0) + confidence);
  return [...votes].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

/** Gives each unsure mention its entity's type. */
export function agreeOnTypes(mentions: Mention[]): void {
  for (const own of Map.groupBy(mentions, ({ entity }) => entity).values()) {
    const type = voteOnType(own);
    for (const mention of own) if (mention.confidence < SURE) mention.type = type;
  }
}
