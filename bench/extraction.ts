import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import pMap from "p-map";
import { openExtractor } from "../src/index.ts";
import { DEFAULT_MODEL, findModel, readModelConfig } from "../src/networks/modelFolder.ts";
import { percentile, timed, whole } from "./measures.ts";

const ROUNDS = 3;
/** In UTF-16 code units, for each round: about 85,000 tokens. */
const ROUND_LENGTH = 400_000;

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

function findPython(): string {
  if (process.env.BENCH_PYTHON) return process.env.BENCH_PYTHON;
  const python = here(".venv/bin/python");
  if (!existsSync(python)) execFileSync("python3", ["-m", "venv", here(".venv")], { stdio: "inherit" });
  execFileSync(python, ["-m", "pip", "install", "-q", "-r", here("baselines/requirements.txt")], {
    stdio: "inherit",
  });
  return python;
}

/** Each round has texts of its own, drawn from all over the corpus, so that no cache is warm with them. */
function textsOfRound(texts: readonly string[], round: number): string[] {
  const stride = Math.max(ROUNDS, Math.round(texts.join("").length / ROUND_LENGTH));
  return texts.filter((_, index) => index % stride === round % texts.length);
}

/** Our whole path from text to facts, against PyTorch running the same encoder and nothing else. */
export async function benchExtraction(texts: readonly string[]): Promise<void> {
  const python = findPython();
  const encoder = (await readModelConfig(findModel(DEFAULT_MODEL))).encoder.source;
  const extractor = await openExtractor({ device: "cpu" });
  const extractAll = (all: readonly string[]) =>
    pMap(all, (text) => extractor.extract(text), { concurrency: extractor.concurrency });
  await extractAll(Array(extractor.concurrency).fill("Every worker has started before the clock does."));

  const ratios: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const own = textsOfRound(texts, round);
    const { result, seconds } = await timed(() => extractAll(own));
    const tokens = result.reduce((total, extraction) => total + extraction.tokens, 0);
    const input = JSON.stringify({ encoder, texts: own });
    const peer = JSON.parse(
      execFileSync(python, [here("baselines/encoder.py")], { input, encoding: "utf8", stdio: "pipe" }),
    );
    ratios.push(tokens / seconds / peer.tokensPerSecond);
    console.log(
      `${whole(tokens)} tokens: Spangraph ${whole(tokens / seconds)}/s, PyTorch ${peer.version} ${whole(peer.tokensPerSecond)}/s (batches of ${peer.batchSize})`,
    );
  }
  await extractor.close();
  console.log(
    `Text to facts runs at ${percentile(ratios, 0.5).toFixed(2)}× the rate of PyTorch's encoder alone (median).`,
  );
}
