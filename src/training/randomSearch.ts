import { join } from "node:path";
import type { PcnnConfig } from "../networks/pcnn.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { type Random, seededRandom } from "../tensor/random.ts";
import { type TrainOptions, trainOnce } from "./train.ts";

export interface Trial extends Pick<PcnnConfig, "l2" | "kernel" | "gamma"> {
  learningRate: number;
  folder: string;
  /** On the dev documents. Null if training diverged. */
  f1: number | null;
}

export interface SearchOptions extends Omit<TrainOptions, "start" | "learningRate"> {
  encoder: string;
  /** The settings that are not searched. */
  network?: Partial<PcnnConfig>;
  trials: number;
  onTrial?(trial: Trial): void;
}

/** The paper's ranges: both rates from 1e-5 to 1e-1 (drawn on a log scale), a window of 2 to 5, γ from 0 to 6. */
function draw(random: Random) {
  const rate = () => Number((10 ** (-1 - 4 * random())).toPrecision(3));
  return {
    learningRate: rate(),
    l2: rate(),
    kernel: 2 + Math.floor(4 * random()),
    gamma: Number((6 * random()).toFixed(1)),
  };
}

/** Trains a `pcnn` for each random draw, in a folder of its own under `out`. Run again, it resumes. Best first. */
export async function randomSearch({
  encoder,
  network,
  trials,
  onTrial,
  ...options
}: SearchOptions): Promise<Trial[]> {
  const random = seededRandom(options.seed ?? 1);
  const results: Trial[] = [];
  for (let number = 1; number <= trials; number++) {
    const { learningRate, ...drawn } = draw(random);
    const folder = join(options.out, `trial-${options.seed ?? 1}-${number}`);
    const start = { encoder, network: { ...network, ...drawn, architecture: "pcnn" as const } };
    const f1 = await trainOnce({ ...options, start, learningRate, out: folder }).then(
      ({ scores }) => scores.f1,
      (error: unknown) => {
        if (error instanceof SpangraphError && error.code === "TRAINING_DIVERGED") return null;
        throw error;
      },
    );
    results.push({ learningRate, ...drawn, folder, f1 });
    onTrial?.(results.at(-1)!);
  }
  return results.sort((a, b) => (b.f1 ?? -1) - (a.f1 ?? -1));
}
