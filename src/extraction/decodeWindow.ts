import { CELL_BORDER } from "../documents/paragraphs.ts";
import type { Span } from "../documents/Span.ts";
import type { ModelConfig } from "../networks/Model.ts";
import { sigmoid } from "./confidence.ts";
import type { Mention, StatedFact } from "./Extraction.ts";
import { chooseEvidence, findStatements, withoutRivals } from "./findFacts.ts";
import { type Candidate, findMentions, numberEntities, type WindowScores } from "./findMentions.ts";
import { hasAnaphor } from "./lead.ts";
import { agreeOnTypes } from "./mentionTypes.ts";
import type { TokenisedWindow } from "./tokeniseWindow.ts";

/** Entity numbers and mention indices are the window's own. Facts are only those that it owns. */
export interface WindowReading {
  chunk: Span;
  tokens: number;
  mentions: (Mention & { name: string })[];
  facts: StatedFact[];
}

export function decodeWindow(
  tokenised: TokenisedWindow,
  scores: WindowScores,
  config: ModelConfig,
): WindowReading {
  const { sentences, window } = tokenised;
  const { chunk, tokens } = window;
  const columns = config.ontology.relations.length + 1;
  function logitsOf(a: Candidate, b: Candidate): Float32Array | undefined {
    if (Math.max(a.row, b.row) >= scores.paired) return undefined;
    const start = (a.row * scores.paired + b.row) * columns;
    return scores.pairLogits.subarray(start, start + columns);
  }

  const mentions = findMentions(tokenised, scores, config);
  numberEntities(mentions, (a, b) => sigmoid(logitsOf(a, b)?.at(-1) ?? Number.NEGATIVE_INFINITY));
  agreeOnTypes(mentions);
  const offset = window.sentences[0]!.start;
  const sentenceText = ({ firstSentence }: Candidate) =>
    window.text.slice(sentences[firstSentence]!.start - offset, sentences[firstSentence]!.end - offset);
  // A table's row puts names side by side and states nothing.
  const inTables = new Set(
    mentions.filter((mention) => !mention.isLead && sentenceText(mention).includes(CELL_BORDER)),
  );
  /** The lead takes part in a fact only through a sentence that names it or refers to someone. */
  function isReachable(lead: Candidate, other: Candidate): boolean {
    if (!lead.isLead) return !inTables.has(lead);
    const isNamed = mentions.some(
      ({ entity, firstSentence }) => entity === lead.entity && firstSentence === other.firstSentence,
    );
    return !other.isLead && (isNamed || hasAnaphor(sentenceText(other)));
  }
  const statedLogitsOf = (a: Candidate, b: Candidate) =>
    isReachable(a, b) && isReachable(b, a) ? logitsOf(a, b) : undefined;
  const facts = findStatements(mentions, chunk, config, statedLogitsOf).flatMap((statements) =>
    chooseEvidence(statements, mentions, sentences, config),
  );
  return {
    chunk,
    tokens,
    mentions: mentions.map(({ start, end, type, confidence, entity, name }) => ({
      start,
      end,
      type,
      confidence,
      entity,
      name,
    })),
    facts: withoutRivals(facts, mentions, config),
  };
}
