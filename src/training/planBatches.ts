import { type Random, shuffled } from "../tensor/random.ts";

/** Lengths are blurred by this share before sorting, so that batch-mates change from epoch to epoch. */
const LENGTH_NOISE = 0.05;

/** One epoch's batches, in random order. Each holds examples of like length, within `budget` padded tokens. */
export function planBatches<T>(
  examples: readonly T[],
  lengthOf: (example: T) => number,
  budget: number,
  random: Random,
): T[][] {
  const sorted = examples
    .map((example) => ({ example, rank: lengthOf(example) * (1 + LENGTH_NOISE * random()) }))
    .sort((a, b) => a.rank - b.rank);
  const batches: T[][] = [];
  let longest = 0;
  for (const { example } of sorted) {
    const batch = batches.at(-1);
    longest = Math.max(longest, lengthOf(example));
    if (batch && (batch.length + 1) * longest <= budget) {
      batch.push(example);
    } else {
      batches.push([example]);
      longest = lengthOf(example);
    }
  }
  return shuffled(batches, random);
}
