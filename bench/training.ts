import { words } from "../src/documents/words.ts";
import { createTokenizer } from "../src/networks/createTokenizer.ts";
import { encode, tokenInputs } from "../src/networks/encoder.ts";
import { DEFAULT_MODEL, findModel, loadModel } from "../src/networks/modelFolder.ts";
import { mul } from "../src/tensor/arithmetic.ts";
import type { Layers } from "../src/tensor/Layers.ts";
import { openOptimiser } from "../src/tensor/openOptimiser.ts";
import type { Device } from "../src/tensor/session.ts";
import { total } from "../src/tensor/shaping.ts";
import { stackRows } from "../src/tensor/stackRows.ts";
import { compareRates, timed } from "./measures.ts";
import { runPeer } from "./peers.ts";

const ROUNDS = 3;
/** The size of the default recipe's steps. */
const BATCH = { rows: 8, tokens: 256 };

/** Whole steps of the encoder under a trivial loss, here and in PyTorch, on the same batches. */
export async function benchTraining(texts: readonly string[], device: Device): Promise<void> {
  const { config, weights, tokenizer: definition } = await loadModel(findModel(DEFAULT_MODEL));
  const tokenizer = createTokenizer(definition);
  function loss(layers: Layers) {
    const states = encode(layers, config.encoder, tokenInputs());
    return total(mul(states, states));
  }
  const [warmUp, steps] = device === "cpu" ? [2, 12] : [40, 200];
  const tokens = texts.flatMap((text) =>
    [...words(text)].flatMap((word) => tokenizer.tokenise(word.text, true)),
  );
  let position = 0;
  const nextRow = () => Array.from({ length: BATCH.tokens }, () => tokens[position++ % tokens.length]!);
  const optimiser = await openOptimiser(loss, weights, {
    ...{ steps: ROUNDS * (warmUp + steps), learningRate: () => 1e-4, warmUpShare: 0, weightDecay: 0.01 },
    ...{ maxGradientNorm: 1, dropout: 0.1, seed: 1, device },
  });
  const feedsOf = (batch: number[][]) =>
    stackRows(
      batch.map((tokenId) => ({ tokenId, letterCase: tokenId.map(() => 0), present: tokenId.map(() => 1) })),
    );
  async function learn(batches: number[][][]): Promise<void> {
    while (batches.length > 0) await optimiser.learn(batches.splice(0, optimiser.stepsPerCall).map(feedsOf));
  }

  const rates = compareRates("Training", "tokens");
  for (let round = 0; round < ROUNDS; round++) {
    const batches = Array.from({ length: warmUp + steps }, () => Array.from({ length: BATCH.rows }, nextRow));
    await learn(batches.slice(0, warmUp));
    const { seconds } = await timed(() => learn(batches.slice(warmUp)));
    rates.add(
      (steps * BATCH.rows * BATCH.tokens) / seconds,
      runPeer("training.py", { encoder: config.encoder.source, batches, warmUp, onGpu: device !== "cpu" }),
    );
  }
  await optimiser.close();
  rates.report();
}
