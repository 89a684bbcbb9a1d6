import { openReader } from "../../src/extraction/openReader.ts";
import type { LabelledDocument } from "../../src/index.ts";
import { loadModel } from "../../src/networks/modelFolder.ts";
import { percentile, timed } from "../measures.ts";

const TOKENS = 100;
const TEXTS = 40;

/** Times trained models in turn, on one core, on the same texts of 100 tokens made from test sentences. */
export async function compareSpeed(folders: string[], documents: readonly LabelledDocument[]): Promise<void> {
  const readers = await Promise.all(
    folders.map(async (folder) => openReader(await loadModel(folder), folder, { device: "cpu", threads: 1 })),
  );
  const words = documents.flatMap(({ text }) => text.split(" ")).values();
  const times = readers.map((): number[] => []);
  for (let index = 0; index < TEXTS; index++) {
    let text = words.next().value!;
    while ((await readers[0]!.plan({ text })).batches[0]![0]!.tokens < TOKENS)
      text += ` ${words.next().value}`;
    for (const [number, reader] of readers.entries())
      times[number]!.push(1000 * (await timed(() => reader.extract({ text }))).seconds);
  }
  for (const [number, reader] of readers.entries()) {
    console.log(
      `${folders[number]}: median ${percentile(times[number]!, 0.5).toFixed(1)} ms for ${TOKENS} tokens`,
    );
    await reader.close();
  }
}
