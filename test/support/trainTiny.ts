import { join } from "node:path";
import { train } from "../../src/index.ts";
import { scratchFolder } from "./scratch.ts";
import { tinyEncoder } from "./tinyEncoder.ts";

/** Options that overfit a few documents on a tiny encoder. */
export async function tinyOptions(documents, network, options) {
  return {
    start: { encoder: await tinyEncoder(`$ # ${documents.map(({ text }) => text).join(" ")}`), network },
    train: Array(20).fill(documents).flat(),
    dev: documents,
    out: join(scratchFolder(), "tiny"),
    epochs: 15,
    batchTokens: 50,
    learningRate: 3e-3,
    headLearningRate: 1e-2,
    ...options,
  };
}

export async function trainTiny(...settings) {
  const options = await tinyOptions(...settings);
  return { out: options.out, ...(await train(options)) };
}
