import { createHash, randomUUID } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import envPaths from "env-paths";
import { SpangraphError } from "./SpangraphError.ts";

export interface Download {
  url: string;
  /** Where it is kept, below the user's cache folder. */
  path: string;
  sha256?: string;
  headers?: Record<string, string>;
}

export function cachePath(path: string): string {
  return join(process.env.SPANGRAPH_CACHE ?? envPaths("spangraph", { suffix: "" }).cache, path);
}

/** Fetches a file into the cache, unless it is there, and returns its place. Only whole files are kept. */
export async function download({ url, path, sha256, headers }: Download): Promise<string> {
  const target = cachePath(path);
  if (existsSync(target)) return target;
  const { EnvHttpProxyAgent, fetch, RetryAgent } = await import("undici");
  const dispatcher = new RetryAgent(new EnvHttpProxyAgent(), { maxRetries: 3 });
  const partial = `${target}.${randomUUID()}.partial`;
  try {
    const response = await fetch(url, { dispatcher, headers });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    await mkdir(dirname(target), { recursive: true });
    const hash = createHash("sha256");
    async function* hashed(body: AsyncIterable<Uint8Array>) {
      for await (const part of body) {
        hash.update(part);
        yield part;
      }
    }
    await pipeline(hashed(response.body), createWriteStream(partial));
    if (sha256 && hash.digest("hex") !== sha256) throw new Error("its SHA-256 sum is not the pinned one");
    await rename(partial, target);
    return target;
  } catch (cause) {
    throw new SpangraphError(
      "DOWNLOAD_FAILED",
      `Could not download ${url} (${(cause as Error).message}); check the address, the network and HTTPS_PROXY.`,
      { cause },
    );
  } finally {
    await rm(partial, { force: true });
    await dispatcher.destroy();
  }
}
