import { jointWindows, networkRows } from "../extraction/openWindowReader.ts";
import { type TokenisedWindow, tokeniseWindow } from "../extraction/tokeniseWindow.ts";
import type { Tokenizer } from "../networks/createTokenizer.ts";
import type { JointNetwork, ModelConfig } from "../networks/Model.ts";
import { isStated, type LabelCounts, type LabelledDocument, negativeWeightOf } from "./LabelledDocument.ts";

/** One window with its labels. Types and entities are numbered from 1, and 0 means none. */
export interface JointExample {
  rows: ReturnType<typeof networkRows>;
  mentions: { firstWord: number; lastWord: number; type: number; entity: number }[];
  entities: number;
  facts: { subject: number; relation: number; object: number; confidence: number; weight: number }[];
  /** How far what has no label counts as false, in the ontology's order. */
  relationWeights: number[];
  typeWeights: number[];
  /** Spans whose type is known whatever `typeWeights` says, as [first word, last word]. */
  knownSpans: [number, number][];
  coreferenceWeight: number;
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
      mentions.push({
        firstWord,
        lastWord,
        type: types.indexOf(mention.type ?? entity.type) + 1,
        entity: numbers.getOrInsert(index, numbers.size + 1),
      });
      reached.add(mention);
    }
  }

  const facts = document.facts.flatMap((fact) => {
    const [subject, object] = [numbers.get(fact.subject), numbers.get(fact.object)];
    if (subject === undefined || object === undefined || subject === object) return [];
    reached.add(fact);
    const relation = relations.findIndex(({ name }) => name === fact.relation);
    const label = { relation, confidence: fact.confidence ?? 1, weight: fact.weight ?? 1 };
    const reverse = relations[relation]!.symmetric ? [{ subject: object, object: subject, ...label }] : [];
    return [{ subject, object, ...label }, ...reverse];
  });

  const typeWeights = new Map(Object.entries(document.typeWeights ?? {}));
  const knownSpans = (document.notMentions ?? []).flatMap(({ start, end }): [number, number][] =>
    starts.has(start) && ends.has(end) ? [[starts.get(start)!, ends.get(end)!]] : [],
  );
  // A span that overlaps a mention is not one itself.
  for (const { firstWord, lastWord } of typeWeights.size > 0 ? mentions : []) {
    for (let first = Math.max(0, firstWord - config.network.maxWords); first <= lastWord; first++) {
      for (let last = Math.max(first, firstWord); last < first + config.network.maxWords; last++) {
        if (!config.nestedMentions || (first === firstWord && last === lastWord))
          knownSpans.push([first, last]);
      }
    }
  }
  return {
    rows: networkRows(rows, config),
    mentions,
    entities: numbers.size,
    facts,
    relationWeights: relations.map(({ name }) => negativeWeightOf(document, name)),
    typeWeights: types.map((type) => typeWeights.get(type) ?? 1),
    knownSpans,
    coreferenceWeight: Math.max(...types.map((type) => typeWeights.get(type) ?? 1)),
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
    const stated = document.facts.filter(isStated);
    counts.facts += stated.length;
    counts.unreachableMentions += mentions.filter((mention) => !reached.has(mention)).length + absent;
    counts.unreachableFacts += stated.filter((fact) => !reached.has(fact)).length;
    return labelled;
  });
  return { examples, counts };
}
