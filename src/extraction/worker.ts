import { setPriority } from "node:os";
import { workerData } from "piscina";
import { loadModel } from "../networks/modelFolder.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { Device } from "../tensor/session.ts";
import { openReader, type Reader } from "./openReader.ts";

export interface WorkerSettings {
  folder: string;
  version: string;
  device: Device;
}

export type Stage = Exclude<keyof Reader, "close">;

/** An error's class and code do not survive the trip between threads, so ours travel as data. */
export type Reply = { value: unknown } | { code: string; message: string };

// Lets the API and Neo4j go first when every core is busy. Only Linux keeps a priority for each thread.
if (process.platform === "linux") setPriority(19);

const { folder, version, device } = workerData as WorkerSettings;
let reader: Promise<Reader> | undefined;

export default async function work({ stage, input }: { stage: Stage; input: never }): Promise<Reply> {
  try {
    reader ??= loadModel(folder).then((model) => openReader(model, version, { device, threads: 1 }));
    return { value: await (await reader)[stage](input) };
  } catch (error) {
    if (error instanceof SpangraphError) return { code: error.code, message: error.message };
    throw error;
  }
}
