/** The value that `share` of the samples do not exceed. */
export function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1]!;
}

export async function timed<T>(work: () => Promise<T>): Promise<{ result: T; seconds: number }> {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

export const whole = (value: number) => Math.round(value).toLocaleString("en");

export const median = (samples: readonly number[]) => percentile(samples, 0.5);

/** Collects the rates of rounds in which we and some peers ran in turn, and reports medians and ratios. */
export function compareRates(title: string, unit: string) {
  const rounds: Record<string, number>[] = [];
  return {
    add: (ours: number, peers: Record<string, number>) => rounds.push({ Spangraph: ours, ...peers }),
    report(): void {
      console.log(`${title}, medians of ${rounds.length} rounds`);
      for (const name of Object.keys(rounds[0]!)) {
        const ratios = rounds.map((round) => round.Spangraph! / round[name]!);
        const ratio =
          name === "Spangraph"
            ? ""
            : `; ours is ${median(ratios).toFixed(2)}× that (${ratios.map((each) => each.toFixed(2)).join(", ")})`;
        console.log(`  ${name}: ${whole(median(rounds.map((round) => round[name]!)))} ${unit}/s${ratio}`);
      }
    },
  };
}
