import { CELL_BORDER } from "../documents/paragraphs.ts";
import { covers, overlap, type Span } from "../documents/Span.ts";
import { groupBy } from "../groupBy.ts";
import type { ModelConfig } from "../networks/Model.ts";
import { allowsEnds } from "../networks/Ontology.ts";
import { calibrated, FACT_FLOOR, rounded, sigmoid } from "./confidence.ts";
import type { Mention, StatedFact } from "./Extraction.ts";
import { hasAnaphor } from "./lead.ts";
import type { TokenisedWindow } from "./tokeniseWindow.ts";

const MENTION_THRESHOLD = 0.45;
/** Mention pairs below this logit (0.2%) cannot add up to much. */
const PAIR_FLOOR = -6;
/** In choosing the evidence, the logit that a pair loses for each sentence that its quote would gain. */
const QUOTE_LENGTH_PENALTY = 1;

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

/** Entity numbers and mention indices are the window's own. Facts are only those that it owns. */
export interface WindowReading {
  chunk: Span;
  tokens: number;
  mentions: (Mention & { name: string })[];
  facts: StatedFact[];
}

interface Candidate extends Mention {
  name: string;
  /** Its row in the pair scores. */
  row: number;
  firstSentence: number;
  lastSentence: number;
  isLead: boolean;
}

function findMentions(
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
      ...place,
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
function numberEntities(mentions: Candidate[], coreference: (a: Candidate, b: Candidate) => number): void {
  const entities: Candidate[][] = [];
  for (const group of groupBy(mentions, ({ name }) => name).values()) {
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

interface Statement {
  subject: number;
  relation: number;
  object: number;
  logit: number;
}

/** The likely mention pairs that this window owns, grouped by the fact that they would state. */
function findStatements(
  mentions: Candidate[],
  chunk: Span,
  config: ModelConfig,
  logitsOf: (a: Candidate, b: Candidate) => Float32Array | undefined,
): Statement[][] {
  const { relations } = config.ontology;
  const byFact = new Map<string, Statement[]>();
  for (const [subject, a] of mentions.entries()) {
    for (const [object, b] of mentions.entries()) {
      const later = Math.max(a.start, b.start);
      const logits =
        a.entity !== b.entity &&
        later >= chunk.start &&
        Math.min(a.start, b.start) < chunk.end &&
        logitsOf(a, b);
      if (!logits) continue;
      for (let relation = 0; relation < relations.length; relation++) {
        let logit = logits[relation]!;
        if (logit < PAIR_FLOOR || !allowsEnds(relations[relation]!, a.type, b.type)) continue;
        let ends = [a.entity, b.entity];
        if (relations[relation]!.symmetric) {
          // The two directions are two estimates of one fact: their odds are averaged, not added.
          logit -= Math.LN2;
          ends = ends.sort();
        }
        const key = `${relation} ${ends}`;
        if (!byFact.has(key)) byFact.set(key, []);
        byFact.get(key)!.push({ subject, relation, object, logit });
      }
    }
  }
  return [...byFact.values()];
}

/**
 * The strongest pair is the evidence, with the pooled confidence that training aimed at. Another sentence that
 * holds both ends and is convincing by itself is evidence too.
 */
function chooseEvidence(
  statements: Statement[],
  mentions: Candidate[],
  sentences: Span[],
  config: ModelConfig,
): StatedFact[] {
  const pooled = calibrated(
    Math.log(statements.reduce((odds, { logit }) => odds + Math.exp(logit), 0)),
    config.calibration,
  );
  if (pooled < FACT_FLOOR) return [];
  const ranked = statements
    .map((statement) => {
      const [a, b] = [mentions[statement.subject]!, mentions[statement.object]!];
      const quoted = [a, b].filter(({ isLead }) => !isLead);
      const first = Math.min(...quoted.map(({ firstSentence }) => firstSentence));
      const last = Math.max(...quoted.map(({ lastSentence }) => lastSentence));
      const quote = { start: sentences[first]!.start, end: sentences[last]!.end };
      return {
        ...statement,
        quote,
        isOneSentence: first === last,
        rank: statement.logit - QUOTE_LENGTH_PENALTY * (last - first),
      };
    })
    .sort((a, b) => b.rank - a.rank);

  const facts: StatedFact[] = [];
  for (const { subject, relation, object, logit, quote, isOneSentence } of ranked) {
    const isFirst = facts.length === 0;
    if (isFirst || (isOneSentence && logit > 0 && !facts.some((fact) => overlap(fact.quote, quote)))) {
      const confidence = rounded(isFirst ? pooled : calibrated(logit, config.calibration));
      facts.push({ subject, relation: config.ontology.relations[relation]!.name, object, confidence, quote });
    }
  }
  return facts;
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
    facts,
  };
}
