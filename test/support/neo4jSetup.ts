import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { joinLocalServer } from "../../src/graph/server/joinLocalServer.ts";

/** One real Neo4j for all tests, in a folder of its own. Each test keeps to its own corpora. */
export default async function setup({ provide }) {
  const home = mkdtempSync(join(tmpdir(), "spangraph-home-"));
  const server = await joinLocalServer(home, process.env, console.error);
  provide("home", home);
  return async () => {
    await server.leave();
    rmSync(home, { recursive: true });
  };
}
