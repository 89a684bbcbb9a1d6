import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { Argument, program } from "commander";
import { deviceOption } from "../src/cli/options.ts";
import type { DocumentInput } from "../src/documents/DocumentInput.ts";
import { readDocuments } from "../src/documents/readDocuments.ts";
import { chooseDevice, type DeviceChoice } from "../src/tensor/chooseDevice.ts";
import type { Device } from "../src/tensor/session.ts";
import { benchExtraction } from "./extraction.ts";
import { benchPrecision } from "./precision.ts";
import { benchService } from "./service.ts";
import { benchTraining } from "./training.ts";
import { unpacked } from "./unpack.ts";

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
}

const PARTS: Record<string, (setting: Setting) => Promise<void>> = {
  extraction: ({ texts, device }) => benchExtraction(texts, device),
  precision: ({ data, device }) => benchPrecision(data, device),
  training: ({ texts, device }) => benchTraining(texts, device),
  service: ({ documents, device }) => benchService(documents, device),
};

program
  .addArgument(new Argument("[parts...]", "all, unless given").choices(Object.keys(PARTS)))
  .option("--data <folder>", "the public data sets", "../shared/data")
  .option("--corpus <path>", "a folder of text files, or a .tar.gz of one (default: the Wikipedia articles)")
  .addOption(deviceOption)
  .action(async (parts: string[], options: { data: string; corpus?: string; device: DeviceChoice }) => {
    const { data, corpus = join(data, "wikipedia/articles.tar.gz") } = options;
    const [documents, device] = [await readCorpus(corpus), await chooseDevice(options.device)];
    console.log(
      `${documents.length} documents; ${device}; ${availableParallelism()} cores of ${cpus()[0]?.model}; Node ${process.version}`,
    );
    for (const part of parts.length > 0 ? parts : Object.keys(PARTS))
      await PARTS[part]!({ documents, texts: documents.map(({ text }) => text!), data, device });
  });
await program.parseAsync();
