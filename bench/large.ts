import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pMapIterable } from "p-map";
import { readDocuments } from "../src/index.ts";
import type { Device } from "../src/tensor/session.ts";
import { warmExtractor } from "./extraction.ts";
import { LARGE_INPUTS } from "./largeInputs.ts";
import { timed, whole } from "./measures.ts";
import { awaitJob, MAIN, peakMegabytes, withServer } from "./server.ts";

export const INTERFACES = ["library", "cli", "graphql"] as const;
export type Interface = (typeof INTERFACES)[number];

interface Files {
  folder: string;
  contents: Map<string, string | Uint8Array>;
}

async function report(name: string, work: () => Promise<unknown>, detail = () => ""): Promise<void> {
  const { seconds } = await timed(work);
  console.log(`  ${name}: ${seconds.toFixed(1)} s${detail()}`);
}

const WAYS: Record<Interface, (files: Files, device: Device) => Promise<void>> = {
  async library({ folder }, device) {
    const extractor = await warmExtractor(device);
    await report("readDocuments and extract", async () => {
      const extractions = pMapIterable(
        readDocuments([folder], {}),
        (reading) =>
          "error" in reading ? Promise.reject(reading.error) : extractor.extract(reading.document.text!),
        { concurrency: extractor.concurrency },
      );
      for await (const _ of extractions);
    });
    await extractor.close();
  },

  cli: ({ folder }, device) =>
    report("spangraph extract --json", async () =>
      execFileSync(process.execPath, [MAIN, "extract", "--json", "--device", device, folder], {
        stdio: "ignore",
      }),
    ),

  graphql: ({ contents }, device) =>
    withServer({ device }, async ({ ask, url, pid, home }) => {
      const memory = () => `; peak ${whole(peakMegabytes(pid))} MB`;
      async function ingest(): Promise<void> {
        const jobs: string[] = [];
        for (const [name, content] of contents) {
          const documents = [{ file: { name, base64: Buffer.from(content).toString("base64") } }];
          const mutation = "mutation ($input: IngestCorpusInput!) { ingestCorpus(input: $input) { id } }";
          jobs.push((await ask(mutation, { input: { corpus: "bench", documents } })).ingestCorpus.id);
        }
        for (const id of jobs) assert.equal((await awaitJob(ask, id, "failed")).failed, 0);
      }
      await report("ingestCorpus", ingest, memory);
      const { corpus } = await ask('{ corpus(name: "bench") { documentCount entityCount factCount } }');
      console.log(`  ${JSON.stringify(corpus)}`);
      await report(
        "export by HTTP",
        async () => {
          const { ok, body } = await fetch(new URL("export?corpus=bench", url));
          assert(ok);
          await body!.pipeTo(new WritableStream());
        },
        memory,
      );
      await report("spangraph export --format dump", async () =>
        execFileSync(process.execPath, [MAIN, "export", "--corpus", "bench", "--format", "dump"], {
          stdio: "ignore",
          env: { ...process.env, SPANGRAPH_HOME: home, NEO4J_URI: "" },
        }),
      );
      await report("deleteCorpus", () => ask('mutation { deleteCorpus(corpus: "bench") }'), memory);
    }),
};

/** One kind of large input, at a share of its size, through each interface. Neo4j is new each time. */
export async function benchLargeInput(
  kind: string,
  texts: readonly string[],
  { device, shares, through }: { device: Device; shares: number[]; through: readonly Interface[] },
): Promise<void> {
  const { size, unit, extension, make } = LARGE_INPUTS[kind]!;
  for (const share of shares) {
    const folder = await mkdtemp(join(tmpdir(), "spangraph-bench-"));
    const contents = new Map(
      (await make(texts, share * size)).map((content, index) => [`${index}.${extension}`, content]),
    );
    for (const [name, content] of contents) await writeFile(join(folder, name), content);
    console.log(`${kind}: ${whole(share * size)} ${unit}`);
    for (const way of through) await WAYS[way]({ folder, contents }, device);
    await rm(folder, { recursive: true });
  }
}
