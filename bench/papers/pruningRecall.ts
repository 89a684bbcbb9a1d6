import { placeOf } from "../../src/documents/Span.ts";
import { openNetwork } from "../../src/extraction/openNetwork.ts";
import { jointWindows } from "../../src/extraction/openWindowReader.ts";
import { tokeniseWindow } from "../../src/extraction/tokeniseWindow.ts";
import type { LabelledDocument } from "../../src/index.ts";
import { createTokenizer } from "../../src/networks/createTokenizer.ts";
import { jointOutputs } from "../../src/networks/jointNetwork.ts";
import type { JointNetwork, Model } from "../../src/networks/Model.ts";
import { run } from "../../src/tensor/session.ts";
import { stackRows } from "../../src/tensor/stackRows.ts";

/** The share of the gold facts whose two ends are both among the spans that one window keeps for pairing. */
export async function pruningRecall(
  model: Model<JointNetwork>,
  documents: readonly LabelledDocument[],
): Promise<number> {
  const { config } = model;
  const tokenizer = createTokenizer(model.tokenizer);
  const session = await openNetwork(model, (layers) => jointOutputs(layers, config), { device: "cpu" });
  let reachable = 0;
  for (const { text, entities, facts } of documents) {
    const keptByWindow: Set<string>[] = [];
    for (const window of jointWindows(text, tokenizer, config)) {
      const { words, rows } = tokeniseWindow(window, tokenizer);
      const { mentions, pairLogits } = await run(session, stackRows([rows]));
      const kept = Array.from((mentions!.data as Float32Array).subarray(0, pairLogits!.dims[1]), (span) => {
        const first = span % words.length;
        return placeOf({
          start: words[first]!.start,
          end: words[first + Math.floor(span / words.length)]!.end,
        });
      });
      keptByWindow.push(new Set(kept));
    }
    const isKept = (entity: number, kept: Set<string>) =>
      entities[entity]!.mentions.some((mention) => kept.has(placeOf(mention)));
    reachable += facts.filter(({ subject, object }) =>
      keptByWindow.some((kept) => isKept(subject, kept) && isKept(object, kept)),
    ).length;
  }
  await session.release();
  return reachable / documents.flatMap(({ facts }) => facts).length;
}
