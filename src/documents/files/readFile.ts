import PQueue from "p-queue";
import { Piscina } from "piscina";
import type { Reading } from "../DocumentInput.ts";
import parseFile, { type SourceFile } from "./parseFile.ts";

/** The built file, named so that it is found from `src/` as well as from `dist/`. */
const PARSER = new URL("../../../dist/documents/files/parseFile.js", import.meta.url).href;
const LIMITS = { threads: 2, seconds: 300, heapMegabytes: 3072 };
/** In bytes. Plain text this short is not worth a thread. */
const SMALL = 2 ** 20;

const queue = new PQueue({ concurrency: LIMITS.threads });
let pool: Piscina | undefined;

/** Parses on another thread, so that a file which hangs its parser or exhausts its memory fails alone. */
export async function readFile(file: SourceFile, seconds = LIMITS.seconds): Promise<Reading[]> {
  if (file.bytes.length < SMALL && /\.(txt|jsonl)$/.test(file.name)) return parseFile(file);
  pool ??= new Piscina({
    filename: PARSER,
    minThreads: 0,
    maxThreads: LIMITS.threads,
    idleTimeout: 5000,
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.heapMegabytes },
  });
  return queue
    .add(() => pool!.run(file, { signal: AbortSignal.timeout(1000 * seconds) }))
    .catch((error: Error) => {
      const reason =
        error.name === "AbortError"
          ? `took more than ${seconds} s to read`
          : `could not be read (${error.message})`;
      return [
        {
          place: file.name,
          error: {
            code: "FILE_TOO_COMPLEX",
            message: `${file.name} ${reason}; split it, or save it as plain text.`,
          },
        },
      ];
    });
}
