import { createTokenizer } from "../networks/createTokenizer.ts";
import { jointOutputs } from "../networks/jointNetwork.ts";
import type { Model } from "../networks/Model.ts";
import { inferenceLayers, type Precision } from "../tensor/inferenceLayers.ts";
import { type Device, openSession, run } from "../tensor/session.ts";
import { decodeWindow, type WindowReading } from "./decodeWindow.ts";
import type { Extraction } from "./Extraction.ts";
import { joinWindows } from "./joinWindows.ts";
import { planWindows, type Window } from "./planWindows.ts";
import { stackRows, tokeniseWindow } from "./tokeniseWindow.ts";

/**
 * The padded tokens of one call to the network. On the CPU that is a single window, because the int8 product
 * takes one scale for its whole input, and batch-mates would change a window's scores.
 */
const TOKEN_BUDGETS: Record<Device, number> = { cpu: 0, cuda: 16_384, webgpu: 4096 };

export interface ReaderOptions {
  device: Device;
  threads?: number;
  /** int8 on the CPU and float32 on a GPU, unless given. */
  precision?: Precision;
}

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

export async function openReader(model: Model, version: string, options: ReaderOptions): Promise<Reader> {
  const { config } = model;
  const { device, threads, precision = device === "cpu" ? "int8" : "float32" } = options;
  const tokenizer = createTokenizer(model.tokenizer);
  const session = await openSession(jointOutputs(inferenceLayers(model.weights, precision), config), {
    device,
    threads,
  });

  function plan(text: string): Window[][] {
    const batches: Window[][] = [];
    let room = 0;
    for (const window of planWindows(text, tokenizer, config.encoder.maxTokens)) {
      if (window.tokens > room) {
        batches.push([]);
        room = TOKEN_BUDGETS[device];
      }
      batches.at(-1)!.push(window);
      room -= window.tokens;
    }
    return batches;
  }

  async function read(batch: Window[]): Promise<WindowReading[]> {
    const windows = batch.map((window) => tokeniseWindow(window, tokenizer));
    const feeds = stackRows(windows.map(({ rows }) => rows));
    const outputs = await run(session, feeds);
    return windows.map((window, index) => {
      function rowOf(name: keyof ReturnType<typeof jointOutputs>): Float32Array {
        const data = outputs[name]!.data as Float32Array;
        const length = data.length / batch.length;
        return data.subarray(index * length, (index + 1) * length);
      }
      const scores = {
        mentions: rowOf("mentions"),
        mentionLogits: rowOf("mentionLogits"),
        pairLogits: rowOf("pairLogits"),
        paired: outputs.pairLogits!.dims[1]!,
        paddedWords: feeds.reach!.dims[1]!,
      };
      return decodeWindow(window, scores, config);
    });
  }

  const join = (readings: WindowReading[]) => joinWindows(readings, version, config.nestedMentions);

  async function extract(text: string): Promise<Extraction> {
    const readings: WindowReading[] = [];
    for (const batch of plan(text)) readings.push(...(await read(batch)));
    return join(readings);
  }

  return { plan, read, join, extract, close: () => session.release() };
}
