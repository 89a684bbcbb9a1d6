import { type Model, narrowModel } from "../networks/Model.ts";
import { DEFAULT_MODEL, findModel, loadModel } from "../networks/modelFolder.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { WindowReading } from "./decodeWindow.ts";
import type { Extraction } from "./Extraction.ts";
import { joinWindows } from "./joinWindows.ts";
import { chooseLead, hasAnaphor, openingWindow } from "./lead.ts";
import { batchesOf, type NetworkOptions } from "./openNetwork.ts";
import { openPairClassifier } from "./openPairClassifier.ts";
import { openWindowReader, type WindowReader } from "./openWindowReader.ts";
import type { Window } from "./planWindows.ts";
import { withPairFacts } from "./withPairFacts.ts";

/** A worker is handed at least this much at once, since each hand-over leaves it idle for a moment. */
const TASK_TOKENS = 1024;

/** A text, and the name of what it is about: the caller's, or its title. */
export interface Source {
  text: string;
  subject?: string | null;
}

/** The stages of extraction, run on the calling thread. */
export interface Reader {
  /** A batch never mixes documents, so a result cannot depend on what else was being read. */
  plan(source: Source): Promise<{ readings: WindowReading[]; batches: Window[][] }>;
  read(batch: Window[]): Promise<WindowReading[]>;
  join(readings: WindowReading[]): Extraction;
  /** All three stages. */
  extract(source: Source): Promise<Extraction>;
  close(): Promise<void>;
}

/** A pair classifier finds no mentions, so it is given those of the default model. */
async function openAny(model: Model, options: NetworkOptions): Promise<WindowReader> {
  const { joint, pcnn } = narrowModel(model);
  if (joint) return openWindowReader(joint, options);
  if (pcnn.config.network.orderedPairs) {
    throw new SpangraphError(
      "MODEL_INVALID",
      `The model ${model.config.name} must be told a pair's subject, so it cannot extract; use it with classifyRelation, or train without --ordered-pairs.`,
    );
  }
  const mentionReader = await openAny(await loadModel(findModel(DEFAULT_MODEL)), options);
  return withPairFacts(mentionReader, await openPairClassifier(pcnn, options));
}

export async function openReader(model: Model, version: string, options: NetworkOptions): Promise<Reader> {
  const { windows, read, nestedMentions, readsLead, close } = await openAny(model, options);
  const batched = (some: Window[]) => batchesOf(some, ({ tokens }) => tokens, options.device, TASK_TOKENS);
  const join = (readings: WindowReading[]) =>
    joinWindows(
      readings.toSorted((a, b) => a.chunk.start - b.chunk.start),
      version,
      nestedMentions,
    );

  /** Reads the window that names the subject first, since the later ones open with that name. */
  async function plan({ text, subject }: Source) {
    const all = windows(text);
    if (!readsLead || all.length < 2) return { readings: [], batches: batched(all) };
    const readings = await read(all.splice(openingWindow(all, subject ?? ""), 1));
    const lead = chooseLead(text, readings[0]!, subject ?? "");
    const needsLead = (window: Window) =>
      lead && lead.end < window.sentences[0]!.start && hasAnaphor(window.text);
    return {
      readings,
      batches: batched(all.map((window) => (needsLead(window) ? { ...window, lead } : window))),
    };
  }

  async function extract(source: Source): Promise<Extraction> {
    const { readings, batches } = await plan(source);
    for (const batch of batches) readings.push(...(await read(batch)));
    return join(readings);
  }

  return { plan, read, join, extract, close };
}

/** Opens a model on the calling thread, for these texts alone. */
export async function readTexts(
  model: Model,
  texts: readonly string[],
  options: NetworkOptions,
): Promise<Extraction[]> {
  const reader = await openReader(model, model.config.name, options);
  try {
    const extractions: Extraction[] = [];
    for (const text of texts) extractions.push(await reader.extract({ text }));
    return extractions;
  } finally {
    await reader.close();
  }
}
