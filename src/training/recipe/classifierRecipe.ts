import { nearestPair } from "../../documents/findName.ts";
import { MAX_PAIR_TOKENS, sentenceFinder } from "../../extraction/markPair.ts";
import { loadModel, saveModel } from "../../networks/modelFolder.ts";
import { dequantise } from "../../tensor/quantisation.ts";
import { seededRandom, shuffled } from "../../tensor/random.ts";
import { isStated, type LabelledDocument, type LabelledFact } from "../LabelledDocument.ts";
import { modelCard } from "../modelCard.ts";
import { type TrainingRecord, trainOnce } from "../train.ts";
import type { StageOptions } from "./RecipeOptions.ts";

/** The examples of each relation, and of no relation. */
const SIZES = { relation: 220, none: 3000 };
/** In UTF-16 code units. Short sentences teach as much in less time. */
const LONGEST = 200;

const NOTES = `
It classifies a given pair of spans in an English sentence, in the relations of the default model. It starts from the
encoder of that model's first form, and learns from the same labels: [its card](../default/README.md) has the credits and licences.
It gives one answer for a pair, so where several relations hold they share its confidence.
`;

/** The pairs of a document that lie in one sentence, each as a document of its own. A pair keeps its rarest relation. */
function sentencePairs(
  { text, entities, facts, negativeWeight = 1 }: LabelledDocument,
  counts: ReadonlyMap<string, unknown[]>,
): LabelledDocument[] {
  const sentencesOf = sentenceFinder(text);
  const byPair = Map.groupBy(facts, ({ subject, object }) => String([subject, object].sort()));
  return entities.flatMap((a, first) =>
    entities.slice(0, first).flatMap((b, second) => {
      const [pair, own = []] = [
        nearestPair(a.mentions, b.mentions),
        byPair.get(String([first, second].sort())),
      ];
      const { start = 0, end = 0, count } = pair ? sentencesOf(pair) : {};
      const [fact] = own
        .filter(isLabelled)
        .sort((x, y) => counts.get(x.relation)!.length - counts.get(y.relation)!.length);
      const isUnrelated =
        own.every(({ confidence }) => confidence === 0) && (negativeWeight === 1 || own.length > 0);
      if (count !== 1 || end - start > LONGEST || !(fact || isUnrelated)) return [];
      return {
        text: text.slice(start, end),
        entities: [a, b].map(({ type }, side) => ({
          type,
          mentions: [{ start: pair![side]!.start - start, end: pair![side]!.end - start }],
        })),
        facts: fact
          ? [
              {
                subject: Number(fact.subject !== first),
                relation: fact.relation,
                object: Number(fact.subject === first),
              },
            ]
          : [],
      };
    }),
  );
}

const isLabelled = (fact: LabelledFact) =>
  isStated(fact) && fact.confidence === undefined && fact.weight !== 0;

/** Drops what a classifier never reads: the positions past its longest input, and the notes on its relations. */
async function trimClassifier(folder: string, { scores }: TrainingRecord): Promise<void> {
  const model = await loadModel(folder);
  const { encoder, ontology } = model.config;
  const { data } = await dequantise(model.weights.get("encoder.positions")!);
  const positions = {
    shape: [MAX_PAIR_TOKENS, encoder.width],
    data: data.slice(0, MAX_PAIR_TOKENS * encoder.width),
  };
  const config = {
    ...model.config,
    encoder: { ...encoder, maxTokens: MAX_PAIR_TOKENS },
    ontology: {
      ...ontology,
      relations: ontology.relations.map(({ name, symmetric }) => ({ name, symmetric })),
    },
  };
  await saveModel(
    folder,
    { ...model, config, weights: new Map(model.weights).set("encoder.positions", positions) },
    modelCard(config, scores, NOTES),
  );
}

/** Trains the shipped `pcnn` on the encoder of the model in `folder`. */
export async function trainClassifier(
  documents: readonly LabelledDocument[],
  folder: string,
  { out, dev, ...options }: StageOptions,
): Promise<TrainingRecord> {
  const counts = Map.groupBy(
    [...documents, ...dev].flatMap(({ facts }) => facts),
    ({ relation }) => relation,
  );
  const pairs = shuffled(
    documents.flatMap((document) => sentencePairs(document, counts)),
    seededRandom(1),
  );
  const balanced = [...Map.groupBy(pairs, ({ facts }) => facts[0]?.relation)].flatMap(([relation, own]) =>
    own.slice(0, relation ? SIZES.relation : SIZES.none),
  );
  const record = await trainOnce({
    ...options,
    out,
    name: "classifier",
    // A window of two tokens keeps the folder within 25 MB.
    start: {
      encoder: folder,
      network: { architecture: "pcnn", kernel: 2 },
      ontology: (await loadModel(folder)).config.ontology,
    },
    train: balanced,
    dev: dev.flatMap((document) => sentencePairs(document, counts)),
    traits: { language: "eng" },
    notes: NOTES,
    epochs: 1,
    batchTokens: 1024,
  });
  await trimClassifier(out, record);
  return record;
}
