import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { Option, program } from "commander";
import type { DocumentInput } from "../src/documents/DocumentInput.ts";
import { readDocuments } from "../src/documents/readDocuments.ts";
import { benchExtraction } from "./extraction.ts";
import { benchService } from "./service.ts";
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

program
  .argument(
    "[corpus]",
    "a folder of text files, or a .tar.gz of one",
    "../shared/data/wikipedia/articles.tar.gz",
  )
  .addOption(new Option("--only <part>", "run one part").choices(["extraction", "service"]))
  .action(async (path: string, { only }: { only?: string }) => {
    const documents = await readCorpus(path);
    console.log(
      `${documents.length} documents; ${availableParallelism()} cores of ${cpus()[0]?.model}; Node ${process.version}`,
    );
    if (only !== "service") await benchExtraction(documents.map(({ text }) => text!));
    if (only !== "extraction") await benchService(documents);
  });
await program.parseAsync();
