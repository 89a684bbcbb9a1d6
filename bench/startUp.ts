import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openExtractor } from "../src/index.ts";
import type { Device } from "../src/tensor/session.ts";
import { timed } from "./measures.ts";
import { MAIN, withServer } from "./server.ts";

const SENTENCE = "Marie Curie was born in Warsaw.";

/** From nothing to the first answer, with Neo4j's files already downloaded. */
export async function benchStartUp(device: Device): Promise<void> {
  const report = (name: string, seconds: number) => console.log(`${name}: ${seconds.toFixed(2)} s`);
  const opened = await timed(() => openExtractor({ device }));
  await opened.result.close();
  report("openExtractor", opened.seconds);
  for (const words of [["--version"], ["extract", "--device", device]]) {
    const { seconds } = await timed(async () =>
      execFileSync(process.execPath, [MAIN, ...words], { input: SENTENCE, stdio: "pipe" }),
    );
    report(`spangraph ${words[0]}`, seconds);
  }
  const home = await mkdtemp(join(tmpdir(), "spangraph-bench-"));
  for (const name of ["spangraph serve, the first time", "spangraph serve, again"]) {
    const start = performance.now();
    await withServer({ home, device }, async () => report(name, (performance.now() - start) / 1000));
  }
  await rm(home, { recursive: true });
}
