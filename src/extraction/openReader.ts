import { type Model, narrowModel } from "../networks/Model.ts";
import { DEFAULT_MODEL, findModel, loadModel } from "../networks/modelFolder.ts";
import type { WindowReading } from "./decodeWindow.ts";
import type { Extraction } from "./Extraction.ts";
import { joinWindows } from "./joinWindows.ts";
import { batchesOf, type NetworkOptions } from "./openNetwork.ts";
import { openPairClassifier } from "./openPairClassifier.ts";
import { openWindowReader, type WindowReader } from "./openWindowReader.ts";
import type { Window } from "./planWindows.ts";
import { withPairFacts } from "./withPairFacts.ts";

/** The stages of extraction, run on the calling thread. */
export interface Reader {
  /** A batch never mixes documents, so a result cannot depend on what else was being read. */
  plan(text: string): Window[][];
  read(batch: Window[]): Promise<WindowReading[]>;
  join(readings: WindowReading[]): Extraction;
  /** All three stages. */
  extract(text: string): Promise<Extraction>;
  close(): Promise<void>;
}

/** A pair classifier finds no mentions, so it is given those of the default model. */
async function openAny(model: Model, options: NetworkOptions): Promise<WindowReader> {
  const { joint, pcnn } = narrowModel(model);
  if (joint) return openWindowReader(joint, options);
  const mentionReader = await openAny(await loadModel(findModel(DEFAULT_MODEL)), options);
  return withPairFacts(mentionReader, await openPairClassifier(pcnn, options));
}

export async function openReader(model: Model, version: string, options: NetworkOptions): Promise<Reader> {
  const { windows, read, nestedMentions, close } = await openAny(model, options);
  const plan = (text: string) => batchesOf(windows(text), ({ tokens }) => tokens, options.device);
  const join = (readings: WindowReading[]) => joinWindows(readings, version, nestedMentions);

  async function extract(text: string): Promise<Extraction> {
    const readings: WindowReading[] = [];
    for (const batch of plan(text)) readings.push(...(await read(batch)));
    return join(readings);
  }

  return { plan, read, join, extract, close };
}
