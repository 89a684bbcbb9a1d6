import { setPriority } from "node:os";
import { workerData } from "piscina";
import { narrowModel } from "../networks/Model.ts";
import { loadModel } from "../networks/modelFolder.ts";
import { type Reply, SpangraphError } from "../SpangraphError.ts";
import type { Device } from "../tensor/session.ts";
import { openPairClassifier, type PairClassifier } from "./openPairClassifier.ts";
import { openReader, type Reader } from "./openReader.ts";

export interface ModelPlace {
  folder: string;
  version: string;
}

/** A thread keeps this many models open, and closes the one that it used longest ago. */
const OPEN_MODELS = 3;

export type Stages = Omit<Reader & PairClassifier, "close">;

// Lets the API and Neo4j go first when every core is busy. Only Linux keeps a priority for each thread.
if (process.platform === "linux") setPriority(19);

const options = { device: workerData as Device, threads: 1 };
const opened = new Map<string, Reader | PairClassifier>();

async function open({ folder, version }: ModelPlace, isClassifier: boolean): Promise<Stages> {
  const key = `${isClassifier} ${version}`;
  let runner = opened.get(key);
  if (!runner) {
    const model = await loadModel(folder);
    runner = await (isClassifier
      ? openPairClassifier(narrowModel(model).pcnn!, options)
      : openReader(model, version, options));
  }
  opened.delete(key);
  opened.set(key, runner);
  for (const [oldest, unused] of [...opened].slice(0, -OPEN_MODELS)) {
    opened.delete(oldest);
    await unused.close();
  }
  return runner as Reader & PairClassifier;
}

export default async function work({
  model,
  stage,
  input,
}: {
  model: ModelPlace;
  stage: keyof Stages;
  input: never;
}): Promise<Reply<unknown>> {
  try {
    return { value: await (await open(model, stage === "classify"))[stage](input) };
  } catch (error) {
    if (error instanceof SpangraphError) return { code: error.code, message: error.message };
    throw error;
  }
}
