import { jointWindows, networkRows } from "../extraction/openWindowReader.ts";
import { type TokenisedWindow, tokeniseWindow } from "../extraction/tokeniseWindow.ts";
import type { Tokenizer } from "../networks/createTokenizer.ts";
import type { JointNetwork, ModelConfig } from "../networks/Model.ts";
import { type Feeds, floatFeed } from "../tensor/session.ts";
import { stackRows } from "../tensor/stackRows.ts";
import type { LabelCounts, LabelledDocument } from "./LabelledDocument.ts";

/** One window with its labels. Types and entities are numbered from 1, and 0 means none. */
export interface JointExample {
  rows: ReturnType<typeof networkRows>;
  mentions: { firstWord: number; lastWord: number; type: number; entity: number }[];
  entities: number;
  facts: { subject: number; relation: number; object: number }[];
  negativeWeight: number;
}

function labelWindow(
  { words, rows }: TokenisedWindow,
  document: LabelledDocument,
  config: ModelConfig<JointNetwork>,
  reached: Set<object>,
): JointExample {
  const { types, relations } = config.ontology;
  const starts = new Map(words.map(({ start }, index) => [start, index]));
  const ends = new Map(words.map(({ end }, index) => [end, index]));
  const numbers = new Map<number, number>();
  const mentions: JointExample["mentions"] = [];

  for (const [index, entity] of document.entities.entries()) {
    for (const mention of entity.mentions) {
      const [firstWord, lastWord] = [starts.get(mention.start), ends.get(mention.end)];
      if (firstWord === undefined || lastWord === undefined) continue;
      if (lastWord - firstWord >= Math.min(config.network.maxWords, rows.reach[firstWord]!)) continue;
      if (!numbers.has(index)) numbers.set(index, numbers.size + 1);
      mentions.push({
        firstWord,
        lastWord,
        type: types.indexOf(mention.type ?? entity.type) + 1,
        entity: numbers.get(index)!,
      });
      reached.add(mention);
    }
  }

  const facts = document.facts.flatMap((fact) => {
    const [subject, object] = [numbers.get(fact.subject), numbers.get(fact.object)];
    if (subject === undefined || object === undefined || subject === object) return [];
    reached.add(fact);
    const relation = relations.findIndex(({ name }) => name === fact.relation);
    const reverse = relations[relation]!.symmetric ? [{ subject: object, relation, object: subject }] : [];
    return [{ subject, relation, object }, ...reverse];
  });
  return {
    rows: networkRows(rows, config),
    mentions,
    entities: numbers.size,
    facts,
    negativeWeight: document.negativeWeight ?? 1,
  };
}

/** Cuts documents into the windows that extraction would read, and labels them. */
export function jointExamples(
  documents: readonly LabelledDocument[],
  tokenizer: Tokenizer,
  config: ModelConfig<JointNetwork>,
): { examples: JointExample[]; counts: LabelCounts } {
  const counts = { mentions: 0, facts: 0, unreachableMentions: 0, unreachableFacts: 0 };
  const examples = documents.flatMap((document) => {
    const reached = new Set<object>();
    const windows = jointWindows(document.text, tokenizer, config);
    const labelled = windows.map((window) =>
      labelWindow(tokeniseWindow(window, tokenizer), document, config, reached),
    );
    const mentions = document.entities.flatMap((entity) => entity.mentions);
    const absent = document.entities.filter((entity) => entity.mentions.length === 0).length;
    counts.mentions += mentions.length + absent;
    counts.facts += document.facts.length;
    counts.unreachableMentions += mentions.filter((mention) => !reached.has(mention)).length + absent;
    counts.unreachableFacts += document.facts.filter((fact) => !reached.has(fact)).length;
    return labelled;
  });
  return { examples, counts };
}

/** The inputs of `jointLoss` for a batch. */
export function jointFeeds(batch: readonly JointExample[], config: ModelConfig<JointNetwork>): Feeds {
  const feeds = stackRows(batch.map(({ rows }) => rows));
  const words = feeds.reach!.dims[1]!;
  const spans = words * config.network.maxWords;
  const relations = config.ontology.relations.length;
  const entities = 1 + Math.max(...batch.map((example) => example.entities));
  const spanType = new Float32Array(batch.length * spans);
  const spanEntity = new Float32Array(batch.length * spans);
  const facts = new Float32Array(batch.length * entities * entities * relations);
  const negativeWeight = new Float32Array(batch.length * relations);

  for (const [row, example] of batch.entries()) {
    for (const { firstWord, lastWord, type, entity } of example.mentions) {
      const span = row * spans + (lastWord - firstWord) * words + firstWord;
      spanType[span] = type;
      spanEntity[span] = entity;
    }
    for (const { subject, relation, object } of example.facts) {
      facts[((row * entities + subject) * entities + object) * relations + relation] = 1;
    }
    negativeWeight.fill(example.negativeWeight, row * relations, (row + 1) * relations);
  }
  return {
    ...feeds,
    spanType: floatFeed(spanType, [batch.length, spans]),
    spanEntity: floatFeed(spanEntity, [batch.length, spans]),
    facts: floatFeed(facts, [batch.length, entities, entities, relations]),
    negativeWeight: floatFeed(negativeWeight, [batch.length, 1, 1, relations]),
  };
}
