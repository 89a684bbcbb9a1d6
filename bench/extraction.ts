import pMap from "p-map";
import { type Extractor, openExtractor } from "../src/index.ts";
import { DEFAULT_MODEL, findModel, readModelConfig } from "../src/networks/modelFolder.ts";
import type { Device } from "../src/tensor/session.ts";
import { compareRates, timed } from "./measures.ts";
import { runPeer } from "./peers.ts";

const ROUNDS = 3;
/** In UTF-16 code units, for each round on the CPU: about 85,000 tokens. A GPU gets a third of the corpus. */
const ROUND_LENGTH = 400_000;
/** The int8 export that Transformers.js runs. */
const EXPORTED_ENCODER = "Xenova/all-MiniLM-L6-v2";

export const extractAll = (extractor: Extractor, texts: readonly string[]) =>
  pMap(texts, (text) => extractor.extract(text), { concurrency: extractor.concurrency });

/** Every worker has started and has read some text before the clock does. */
export async function warmExtractor(device: Device): Promise<Extractor> {
  const extractor = await openExtractor({ device });
  await extractAll(
    extractor,
    Array(2 * extractor.concurrency).fill("Marie Curie was born in Warsaw. ".repeat(40)),
  );
  return extractor;
}

/** Our whole path from text to facts, against peers that run the same encoder and nothing else. */
export async function benchExtraction(texts: readonly string[], device: Device): Promise<void> {
  const encoder = (await readModelConfig(findModel(DEFAULT_MODEL))).encoder.source;
  const stride =
    device === "cpu" ? Math.max(ROUNDS, Math.round(texts.join("").length / ROUND_LENGTH)) : ROUNDS;
  const extractor = await warmExtractor(device);
  const rates = compareRates("Text to facts", "tokens");
  for (let round = 0; round < ROUNDS; round++) {
    // Each round has texts of its own, drawn from all over the corpus, so that no cache is warm with them.
    const own = texts.filter((_, index) => index % stride === round % texts.length);
    const { result, seconds } = await timed(() => extractAll(extractor, own));
    rates.add(result.reduce((total, { tokens }) => total + tokens, 0) / seconds, {
      ...runPeer("encoder.py", { encoder, texts: own, onGpu: device !== "cpu" }),
      ...(device === "cpu" && runPeer("encoder.js", { encoder: EXPORTED_ENCODER, texts: own })),
    });
  }
  await extractor.close();
  rates.report();
}
