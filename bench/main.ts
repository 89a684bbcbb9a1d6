import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { Argument, Option, program } from "commander";
import { deviceOption } from "../src/cli/options.ts";
import type { DocumentInput } from "../src/documents/DocumentInput.ts";
import { readDocuments } from "../src/documents/readDocuments.ts";
import { chooseDevice, type DeviceChoice } from "../src/tensor/chooseDevice.ts";
import type { Device } from "../src/tensor/session.ts";
import { unpacked } from "../src/training/recipe/unpacked.ts";
import { benchExtraction } from "./extraction.ts";
import { benchLargeInput, INTERFACES, type Interface } from "./large.ts";
import { LARGE_INPUTS } from "./largeInputs.ts";
import { benchPrecision } from "./precision.ts";
import { benchService } from "./service.ts";
import { benchStartUp } from "./startUp.ts";
import { benchTraining } from "./training.ts";
import { benchWriting } from "./writing.ts";

async function readCorpus(path: string): Promise<DocumentInput[]> {
  if (!existsSync(path))
    program.error(`There is no ${path}; give a folder of text files, or a .tar.gz of one.`);
  if (path.endsWith(".tar.gz")) return unpacked(path, readCorpus);
  const documents: DocumentInput[] = [];
  for await (const reading of readDocuments([path], { root: path })) {
    if ("error" in reading) throw reading.error;
    documents.push(reading.document);
  }
  return documents;
}

interface Setting {
  documents: DocumentInput[];
  texts: string[];
  data: string;
  device: Device;
  shares: number[];
  through: Interface[];
}

const PARTS: Record<string, (setting: Setting) => Promise<void>> = {
  extraction: ({ texts, device }) => benchExtraction(texts, device),
  precision: ({ data, device }) => benchPrecision(data, device),
  training: ({ texts, device }) => benchTraining(texts, device),
  writing: ({ documents, device }) => benchWriting(documents, device),
  service: ({ documents, device }) => benchService(documents, device),
  ...Object.fromEntries(
    Object.keys(LARGE_INPUTS).map((kind) => [
      kind,
      (setting: Setting) => benchLargeInput(kind, setting.texts, setting),
    ]),
  ),
  "start-up": ({ device }) => benchStartUp(device),
};

program
  .addArgument(new Argument("[parts...]", "all, unless given").choices(Object.keys(PARTS)))
  .option("--data <folder>", "the public data sets", "../shared/data")
  .option("--corpus <path>", "a folder of text files, or a .tar.gz of one (default: the Wikipedia articles)")
  .option("--shares <list>", "of the large inputs' sizes", (list) => list.split(",").map(Number), [0.1, 1])
  .addOption(
    new Option("--through <interfaces...>", "for the large inputs").choices(INTERFACES).default(INTERFACES),
  )
  .addOption(deviceOption)
  .action(
    async (
      parts: string[],
      options: Pick<Setting, "data" | "shares" | "through"> & { corpus?: string; device: DeviceChoice },
    ) => {
      const { data, corpus = join(data, "wikipedia/articles.tar.gz") } = options;
      const [documents, device] = [await readCorpus(corpus), await chooseDevice(options.device)];
      console.log(
        `${documents.length} documents; ${device}; ${availableParallelism()} cores of ${cpus()[0]?.model}; Node ${process.version}`,
      );
      for (const part of parts.length > 0 ? parts : Object.keys(PARTS))
        await PARTS[part]!({ ...options, documents, texts: documents.map(({ text }) => text!), device });
    },
  );
await program.parseAsync();
