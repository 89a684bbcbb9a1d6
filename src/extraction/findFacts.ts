import { overlap, type Span } from "../documents/Span.ts";
import type { ModelConfig } from "../networks/Model.ts";
import { allowsEnds } from "../networks/Ontology.ts";
import { calibrated, FACT_FLOOR, rounded, sigmoid } from "./confidence.ts";
import type { StatedFact } from "./Extraction.ts";
import type { Candidate } from "./findMentions.ts";

/** Mention pairs below this logit (0.2%) cannot add up to much. */
const PAIR_FLOOR = -6;
/** In choosing the evidence, the logit that a pair loses for each sentence that its quote would gain. */
const QUOTE_LENGTH_PENALTY = 1;

interface Statement {
  subject: number;
  relation: number;
  object: number;
  logit: number;
}

/** The likely mention pairs that this window owns, grouped by the fact that they would state. */
export function findStatements(
  mentions: Candidate[],
  chunk: Span,
  config: ModelConfig,
  logitsOf: (a: Candidate, b: Candidate) => Float32Array | undefined,
): Statement[][] {
  const { relations } = config.ontology;
  const count = mentions.length;
  const byFact = new Map<number, Statement[]>();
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
        const { symmetric } = relations[relation]!;
        // The two directions are two estimates of one fact: their odds are averaged, not added.
        if (symmetric) logit -= Math.LN2;
        const ends =
          symmetric && a.entity > b.entity ? b.entity * count + a.entity : a.entity * count + b.entity;
        const key = ends * relations.length + relation;
        byFact.getOrInsert(key, []).push({ subject, relation, object, logit });
      }
    }
  }
  return [...byFact.values()];
}

/**
 * The strongest pair is the evidence, with the pooled confidence that training aimed at. Another sentence that
 * holds both ends and is convincing by itself is evidence too.
 */
export function chooseEvidence(
  statements: Statement[],
  mentions: Candidate[],
  sentences: Span[],
  config: ModelConfig,
): StatedFact[] {
  const pooled = Math.log(statements.reduce((odds, { logit }) => odds + Math.exp(logit), 0));
  if (sigmoid(pooled) < FACT_FLOOR) return [];
  const ranked = statements
    .map((statement) => {
      const [a, b] = [mentions[statement.subject]!, mentions[statement.object]!];
      const [one, other] = [a.isLead ? b : a, b.isLead ? a : b];
      const first = Math.min(one.firstSentence, other.firstSentence);
      const last = Math.max(one.lastSentence, other.lastSentence);
      const quote = { start: sentences[first]!.start, end: sentences[last]!.end };
      return {
        statement,
        quote,
        isOneSentence: first === last,
        rank: statement.logit - QUOTE_LENGTH_PENALTY * (last - first),
      };
    })
    .sort((a, b) => b.rank - a.rank);

  const facts: StatedFact[] = [];
  for (const { statement, quote, isOneSentence } of ranked) {
    const { subject, relation, object, logit } = statement;
    const isFirst = facts.length === 0;
    if (isFirst || (isOneSentence && logit > 0 && !facts.some((fact) => overlap(fact.quote, quote)))) {
      const { name } = config.ontology.relations[relation]!;
      const confidence = rounded(
        calibrated(
          { logit: isFirst ? pooled : logit, relation: name, mentions: mentions.length },
          config.calibration,
        ),
      );
      facts.push({ subject, relation: name, object, confidence, quote });
    }
  }
  return facts.filter(({ confidence }) => confidence >= FACT_FLOOR);
}

/**
 * A person has one place of birth. So a rival to the surest goes, unless it shares a sentence with that one or
 * with its own subject: it is someone else's.
 */
export function withoutRivals(
  facts: StatedFact[],
  mentions: Candidate[],
  { ontology }: ModelConfig,
): StatedFact[] {
  const single = new Set(
    ontology.relations.filter(({ singleValued }) => singleValued).map(({ name }) => name),
  );
  const claims = Map.groupBy(
    facts.filter(({ relation }) => single.has(relation)),
    ({ subject, relation }) => `${mentions[subject]!.entity} ${relation}`,
  );
  const rivals = [...claims.values()].flatMap((own) => {
    const best = own.reduce((a, b) => (b.confidence > a.confidence ? b : a));
    const sentence = mentions[best.object]!.firstSentence;
    return own.filter(
      ({ subject, object }) =>
        ![sentence, mentions[subject]!.firstSentence].includes(mentions[object]!.firstSentence),
    );
  });
  return facts.filter((fact) => !rivals.includes(fact));
}
