import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { Scores } from "../../src/index.ts";

const RESULTS = new URL("results.json", import.meta.url);

export interface Result {
  hardware: string;
  minutes: number;
  trainingFacts: number;
  /** The share of the training mentions that the model can represent. */
  coverage: number;
  devF1ByEpoch: number[];
  test: Scores;
  /** For `smhs`: the share of the test facts whose two ends survive pruning. */
  pruningRecall?: number;
}

export function readResults(): Record<string, Result> {
  return existsSync(RESULTS) ? JSON.parse(readFileSync(RESULTS, "utf8")) : {};
}

export function saveResult(name: string, result: Result): void {
  const rounded = (_key: string, value: unknown) =>
    typeof value === "number" ? Number(value.toFixed(5)) : value;
  const lines = Object.entries({ ...readResults(), [name]: result }).map(
    ([key, value]) => `"${key}": ${JSON.stringify(value, rounded)}`,
  );
  writeFileSync(RESULTS, `{\n${lines.join(",\n")}\n}\n`);
}
