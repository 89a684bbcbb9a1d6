import { setPriority } from "node:os";
import { workerData } from "piscina";
import { narrowModel } from "../networks/Model.ts";
import { loadModel } from "../networks/modelFolder.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { Device } from "../tensor/session.ts";
import { openPairClassifier, type PairClassifier } from "./openPairClassifier.ts";
import { openReader, type Reader } from "./openReader.ts";

export interface WorkerSettings {
  folder: string;
  version: string;
  device: Device;
}

export type Stages = Omit<Reader & PairClassifier, "close">;

/** An error's class and code do not survive the trip between threads, so ours travel as data. */
export type Reply = { value: unknown } | { code: string; message: string };

// Lets the API and Neo4j go first when every core is busy. Only Linux keeps a priority for each thread.
if (process.platform === "linux") setPriority(19);

const { folder, version, device } = workerData as WorkerSettings;
const options = { device, threads: 1 };
let reader: Promise<Reader> | undefined;
let classifier: Promise<PairClassifier> | undefined;

async function perform(stage: keyof Stages, input: never): Promise<unknown> {
  if (stage === "classify") {
    classifier ??= loadModel(folder).then((model) => openPairClassifier(narrowModel(model).pcnn!, options));
    return (await classifier).classify(input);
  }
  reader ??= loadModel(folder).then((model) => openReader(model, version, options));
  return (await reader)[stage](input);
}

export default async function work({ stage, input }: { stage: keyof Stages; input: never }): Promise<Reply> {
  try {
    return { value: await perform(stage, input) };
  } catch (error) {
    if (error instanceof SpangraphError) return { code: error.code, message: error.message };
    throw error;
  }
}
