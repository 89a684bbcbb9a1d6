// The process that owns a home's Neo4j server. Each Spangraph command that uses the server holds a connection
// to it. When the last connection closes, even because its command was killed, it stops the server and exits.
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { SpangraphError } from "../../SpangraphError.ts";
import { type Greeting, type KeeperSettings, layout } from "./layout.ts";
import { Neo4jProcess } from "./Neo4jProcess.ts";

/** How long to wait for the command that started this keeper, which may have died since. */
const FIRST_CLIENT_TIMEOUT_MS = 10_000;

const settings: KeeperSettings = JSON.parse(process.argv[2]!);
const files = layout(settings.home);
const clients = new Set<Socket>();
const unwanted = new AbortController();
let greeting: Greeting | undefined;

function greet(client: Socket): void {
  if (greeting) client.write(`${JSON.stringify(greeting)}\n`);
}

function stopIfUnused(): void {
  if (clients.size === 0) unwanted.abort();
}

function admit(client: Socket): void {
  function leave(): void {
    if (!clients.delete(client)) return;
    // The last to leave stays connected until this process exits, and so learns when Neo4j has stopped.
    if (clients.size > 0) client.destroy();
    stopIfUnused();
  }
  client.on("end", leave).on("error", leave).resume();
  if (unwanted.signal.aborted) return;
  clients.add(client);
  greet(client);
}

function announce(news: Greeting): void {
  greeting = news;
  clients.forEach(greet);
}

const listener = createServer({ allowHalfOpen: true }, admit).listen(files.socket);
// Another keeper has the name, and serves everyone.
await once(listener, "listening").catch(() => process.exit());
setTimeout(stopIfUnused, FIRST_CLIENT_TIMEOUT_MS);
process.on("SIGTERM", () => unwanted.abort()).on("SIGINT", () => unwanted.abort());

const stopping = once(unwanted.signal, "abort");
const neo4j = new Neo4jProcess(settings, files);
try {
  while (!unwanted.signal.aborted) {
    // Another server that starts at the same moment can take a port between its choice and its use.
    await neo4j.start(unwanted.signal).catch(() => neo4j.startAgain(unwanted.signal));
    announce({ ready: true });
    await Promise.race([neo4j.exited, stopping]);
    greeting = undefined;
  }
} catch (error) {
  const code = error instanceof SpangraphError ? error.code : "NEO4J_START_FAILED";
  if (!unwanted.signal.aborted) announce({ ready: false, code, message: (error as Error).message });
  await stopping;
}
await neo4j.stop();
listener.close();
process.exit();
