import { createTokenizer, type Tokenizer } from "../networks/createTokenizer.ts";
import { type JointOutputs, jointOutputs } from "../networks/jointNetwork.ts";
import type { JointNetwork, Model, ModelConfig } from "../networks/Model.ts";
import { PAPER_WINDOW_TOKENS, type TaggedSpanInput } from "../networks/smhsPaper.ts";
import { tagSpans } from "../networks/spanTagger.ts";
import { run } from "../tensor/session.ts";
import { stackRows } from "../tensor/stackRows.ts";
import { decodeWindow, type WindowReading } from "./decodeWindow.ts";
import { batchesOf, halvingOnMemory, type NetworkOptions, openNetwork } from "./openNetwork.ts";
import { planWindows, type Window } from "./planWindows.ts";
import { tokeniseWindow, type WindowRows } from "./tokeniseWindow.ts";

export interface WindowReader {
  nestedMentions: boolean;
  readsLead: boolean;
  windows(text: string): Window[];
  read(batch: Window[]): Promise<WindowReading[]>;
  close(): Promise<void>;
}

export function jointWindows(
  text: string,
  tokenizer: Tokenizer,
  { encoder, network }: ModelConfig<JointNetwork>,
): Window[] {
  const limit = network.architecture === "smhs-paper" ? PAPER_WINDOW_TOKENS : encoder.maxTokens;
  return planWindows(text, tokenizer, Math.min(limit, encoder.maxTokens));
}

/** Adds the inputs that only the paper's network has. */
export function networkRows(rows: WindowRows, { network }: ModelConfig<JointNetwork>): WindowRows {
  if (network.architecture === "smhs") return rows;
  const spans = tagSpans(rows.reach.length, network.maxWords, network.mapping);
  const tagged: Record<TaggedSpanInput, number[]> = {
    spanFirstWord: spans.map(([first]) => first),
    spanLastWord: spans.map(([, last]) => last),
    spanPresent: spans.map(() => 1),
  };
  return { ...rows, ...tagged };
}

/** Runs a joint extractor on windows. */
export async function openWindowReader(
  model: Model<JointNetwork>,
  options: NetworkOptions,
): Promise<WindowReader> {
  const { config } = model;
  const tokenizer = createTokenizer(model.tokenizer);
  const session = await openNetwork(model, (layers) => jointOutputs(layers, config), options);

  async function readTogether(batch: Window[]): Promise<WindowReading[]> {
    const windows = batch.map((window) => tokeniseWindow(window, tokenizer));
    const feeds = stackRows(windows.map(({ rows }) => networkRows(rows, config)));
    const outputs = await run(session, feeds);
    return windows.map((window, index) => {
      function rowOf(name: keyof JointOutputs): Float32Array {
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

  async function read(batch: Window[]): Promise<WindowReading[]> {
    // All the span pairs of one of the paper's windows already take hundreds of megabytes.
    const calls =
      config.network.architecture === "smhs"
        ? batchesOf(batch, ({ tokens }) => tokens, options.device)
        : batch.map((window) => [window]);
    const readings: WindowReading[] = [];
    for (const windows of calls) readings.push(...(await halvingOnMemory(windows, readTogether)));
    return readings;
  }

  return {
    nestedMentions: config.nestedMentions,
    readsLead: config.readsLead ?? false,
    windows: (text) => jointWindows(text, tokenizer, config),
    read,
    close: () => session.release(),
  };
}
