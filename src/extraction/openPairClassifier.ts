import { createTokenizer } from "../networks/createTokenizer.ts";
import type { Model } from "../networks/Model.ts";
import { classCount, classOf, type PcnnConfig, pcnn } from "../networks/pcnn.ts";
import { run } from "../tensor/session.ts";
import { stackRows } from "../tensor/stackRows.ts";
import { isReversed, markPair, type PairInContext } from "./markPair.ts";
import { batchesOf, type NetworkOptions, openNetwork } from "./openNetwork.ts";

export interface RelationScore {
  /** Null stands for no relation. */
  relation: string | null;
  /** The relation holds from the given object to the given subject. */
  reversed: boolean;
  confidence: number;
}

/** For each pair, every answer, the likeliest first. */
export type Classify = (pairs: PairInContext[]) => Promise<RelationScore[][]>;

export interface PairClassifier {
  classify: Classify;
  close(): Promise<void>;
}

/** Runs a `pcnn` model on the calling thread. */
export async function openPairClassifier(
  model: Model<PcnnConfig>,
  options: NetworkOptions,
): Promise<PairClassifier> {
  const { config } = model;
  const tokenizer = createTokenizer(model.tokenizer);
  const session = await openNetwork(model, (layers) => ({ logProbabilities: pcnn(layers, config) }), options);
  const classes = classCount(config.ontology);

  function rank(logProbabilities: Float32Array, isObjectFirst: boolean): RelationScore[] {
    const probability = (label: number) => Math.exp(logProbabilities[label]!);
    const scores = config.ontology.relations.flatMap(({ name: relation, symmetric }, index) => {
      const [forward, backward] = [
        probability(classOf(index, isObjectFirst)),
        probability(classOf(index, !isObjectFirst)),
      ];
      if (symmetric) return [{ relation, reversed: false, confidence: forward + backward }];
      return [
        { relation, reversed: false, confidence: forward },
        { relation, reversed: true, confidence: backward },
      ];
    });
    return [{ relation: null, reversed: false, confidence: probability(0) }, ...scores].sort(
      (a, b) => b.confidence - a.confidence,
    );
  }

  async function classify(pairs: PairInContext[]): Promise<RelationScore[][]> {
    const marked = pairs.map((pair) => markPair(pair, tokenizer, config));
    const results: RelationScore[][] = [];
    for (const batch of batchesOf(marked, ({ tokenId }) => tokenId.length, options.device)) {
      const data = (await run(session, stackRows(batch))).logProbabilities!.data as Float32Array;
      for (const row of batch.keys()) {
        results.push(
          rank(
            data.subarray(row * classes, (row + 1) * classes),
            isReversed(pairs[results.length]!.pair, config.network),
          ),
        );
      }
    }
    return results;
  }

  return { classify, close: () => session.release() };
}
