import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { layout } from "../src/graph/server/layout.ts";

export const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

function connect(url: string) {
  return async (query: string, variables = {}) => {
    const body = JSON.stringify({ query, variables });
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
    const { data, errors } = await response.json();
    assert.equal(errors, undefined);
    return data;
  };
}
export type Client = ReturnType<typeof connect>;

export interface Server {
  ask: Client;
  url: string;
  pid: number;
  home: string;
}

export async function awaitJob(ask: Client, id: string, fields = "", meanwhile = async () => {}) {
  for (; ; await sleep(100)) {
    const { job } = await ask(
      `query ($id: ID!) { job(id: $id) { state errors { nodes { message } } ${fields} } }`,
      { id },
    );
    if (job.state === "SUCCEEDED") return job;
    assert(job.state === "QUEUED" || job.state === "RUNNING", JSON.stringify(job.errors));
    await meanwhile();
  }
}

/** The most that a process has held, or outside Linux what it holds now. */
export function peakMegabytes(pid: number): number {
  if (process.platform !== "linux") return Number(execFileSync("ps", ["-o", "rss=", String(pid)])) / 1024;
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1024;
}

/** Runs `spangraph serve` with a local Neo4j, which is new and is then removed unless `home` is given. */
export async function withServer(
  options: { home?: string; model?: string; device?: string; showsDisk?: boolean },
  work: (server: Server) => Promise<void>,
): Promise<void> {
  const home = options.home ?? mkdtempSync(join(tmpdir(), "spangraph-bench-"));
  const command = [
    MAIN,
    "serve",
    "--port",
    "0",
    "--device",
    options.device ?? "cpu",
    "--log-level",
    "warn",
    "--model",
    options.model ?? "default",
  ];
  const server = spawn(process.execPath, command, {
    env: { ...process.env, SPANGRAPH_HOME: home, NEO4J_URI: "" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  try {
    let url: string | undefined;
    for await (const line of createInterface(server.stdout)) {
      url = /http\S+graphql/.exec(line)?.[0];
      if (url) break;
    }
    assert(url, "The service did not start.");
    await work({ ask: connect(url), url, pid: server.pid!, home });
  } finally {
    server.kill();
    await exited;
    // Neo4j outlives its last client for a moment, and writes its pages out as it stops.
    while (existsSync(layout(home).running)) await sleep(100);
    if (options.showsDisk) {
      const store = join(layout(home).folder, "data/databases/neo4j");
      console.log(
        `Store and indexes: ${Number.parseInt(execFileSync("du", ["-sm", store], { encoding: "utf8" }), 10)} MB`,
      );
    }
    if (!options.home) rmSync(home, { recursive: true });
  }
}
