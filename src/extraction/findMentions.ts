import { covers, overlap } from "../documents/Span.ts";
import type { ModelConfig } from "../networks/Model.ts";
import { rounded, sigmoid } from "./confidence.ts";
import type { Mention } from "./Extraction.ts";
import type { TokenisedWindow } from "./tokeniseWindow.ts";

const MENTION_THRESHOLD = 0.45;

/** The network's outputs for one window; see `jointOutputs`. */
export interface WindowScores {
  mentions: Float32Array;
  mentionLogits: Float32Array;
  pairLogits: Float32Array;
  /** The number of spans that were paired. */
  paired: number;
  /** The number of words that spans are numbered by, padding included. */
  paddedWords: number;
}

export interface Candidate extends Mention {
  name: string;
  /** Its row in the pair scores. */
  row: number;
  firstSentence: number;
  lastSentence: number;
  isLead: boolean;
}

export function findMentions(
  { window: { lead }, words, rows }: TokenisedWindow,
  scores: WindowScores,
  config: ModelConfig,
): Candidate[] {
  const { types } = config.ontology;
  const found: Candidate[] = [];
  for (const [row, span] of scores.mentions.entries()) {
    const first = span % scores.paddedWords;
    const last = first + Math.floor(span / scores.paddedWords);
    const logits = scores.mentionLogits.subarray(row * types.length, (row + 1) * types.length);
    // A span has one type, so doubt between two types is no doubt that it is a mention.
    const likelihood = logits.reduce((total, logit) => total + sigmoid(logit), 0);
    if (likelihood < MENTION_THRESHOLD || last - first >= (rows.reach[first] ?? 0)) continue;
    const place = { start: words[first]!.start, end: words[last]!.end };
    if (!config.nestedMentions && found.some((better) => overlap(better, place))) continue;
    found.push({
      start: place.start,
      end: place.end,
      type: types[logits.indexOf(Math.max(...logits))]!,
      confidence: rounded(sigmoid(Math.max(...logits))),
      entity: 0,
      name: words
        .slice(first, last + 1)
        .map(({ text }) => text)
        .join(" "),
      row,
      firstSentence: rows.sentence[first]!,
      lastSentence: rows.sentence[last]!,
      isLead: lead !== undefined && covers(lead, place),
    });
  }
  return found.sort((a, b) => a.start - b.start || a.end - b.end);
}

/** Mentions of one name start as one entity. Each then joins the earlier one that it corefers with on average. */
export function numberEntities(
  mentions: Candidate[],
  coreference: (a: Candidate, b: Candidate) => number,
): void {
  const entities: Candidate[][] = [];
  for (const group of Map.groupBy(mentions, ({ name }) => name).values()) {
    const affinities = entities.map((entity) => {
      let total = 0;
      for (const a of entity) for (const b of group) total += coreference(a, b) + coreference(b, a);
      return total / (2 * entity.length * group.length);
    });
    const best = Math.max(...affinities);
    const entity = best > 0.5 ? affinities.indexOf(best) : entities.push([]) - 1;
    entities[entity]!.push(...group);
    for (const mention of group) mention.entity = entity;
  }
}
