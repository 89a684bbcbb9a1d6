import { type Feeds, floatFeed } from "./session.ts";

/** Stacks each input's rows into one [batch, longest] feed, padded with zeros. */
export function stackRows(batch: readonly Readonly<Record<string, number[]>>[]): Feeds {
  const feeds: Feeds = {};
  for (const name of Object.keys(batch[0]!)) {
    const longest = Math.max(...batch.map((rows) => rows[name]!.length));
    const data = new Float32Array(batch.length * longest);
    for (const [index, rows] of batch.entries()) data.set(rows[name]!, index * longest);
    feeds[name] = floatFeed(data, [batch.length, longest]);
  }
  return feeds;
}
