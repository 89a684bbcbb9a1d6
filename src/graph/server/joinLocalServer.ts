import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, readFile, realpath, rm } from "node:fs/promises";
import { connect, type Socket } from "node:net";
import { isAbsolute, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { validate } from "../../parseJson.ts";
import { SpangraphError } from "../../SpangraphError.ts";
import { fetchJars, findJava } from "./installation.ts";
import { type Greeting, type KeeperSettings, layout, type Running } from "./layout.ts";

/** The built file, named so that it is found from `src/` as well as from `dist/`. */
const KEEPER = fileURLToPath(new URL("../../../dist/graph/server/keeper.js", import.meta.url));
const JOIN_ATTEMPTS = 3;
const KEEPER_START_TIMEOUT_MS = 30_000;

const port = z.coerce.number().int().min(1).max(65_535).optional();
const Environment = z.object({
  JAVA_HOME: z.string().optional(),
  SPANGRAPH_MAVEN_MIRROR: z.url().optional(),
  SPANGRAPH_NEO4J_BOLT_PORT: port,
  SPANGRAPH_NEO4J_HTTP_PORT: port,
  SPANGRAPH_NEO4J_HEAP: z
    .string()
    .regex(/^\d+[mg]$/i, "expected a size such as 4g")
    .default("4g"),
});

export interface LocalServer {
  uri: string;
  user: string;
  password: string;
  passwordFile: string;
  browserUrl: string;
  /** If no other command uses the server, resolves once it has stopped. */
  leave(): Promise<void>;
}

async function tryConnect(path: string): Promise<Socket | undefined> {
  const socket = connect(path);
  try {
    await once(socket, "connect");
    // A reset is followed by "close", which is what its users wait for.
    return socket.on("error", () => {});
  } catch {
    return undefined;
  }
}

async function startKeeper(
  home: string,
  environment: unknown,
  report: (message: string) => void,
): Promise<Socket | undefined> {
  const variables = validate(Environment, environment, "SETTING_INVALID", "The environment");
  const settings: KeeperSettings = {
    home,
    java: await findJava(variables.JAVA_HOME),
    jars: await fetchJars(variables.SPANGRAPH_MAVEN_MIRROR, report),
    ports: { bolt: variables.SPANGRAPH_NEO4J_BOLT_PORT, http: variables.SPANGRAPH_NEO4J_HTTP_PORT },
    heap: variables.SPANGRAPH_NEO4J_HEAP,
  };
  const path = layout(home).socket;
  // The download may have been long enough for another command to start one.
  let socket = await tryConnect(path);
  if (socket) return socket;
  report("Starting Neo4j…");
  if (isAbsolute(path) && process.platform !== "win32") await rm(path, { force: true });
  // Detached, so that Ctrl-C in this terminal does not take the server from another command.
  spawn(process.execPath, [KEEPER, JSON.stringify(settings)], {
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  }).unref();
  for (
    const deadline = Date.now() + KEEPER_START_TIMEOUT_MS;
    !socket && Date.now() < deadline;
    await sleep(50)
  ) {
    socket = await tryConnect(path);
  }
  return socket;
}

/** Uses the Neo4j server of a home folder, and starts it unless another command has. */
export async function joinLocalServer(
  homePath: string,
  environment: unknown,
  report: (message: string) => void,
): Promise<LocalServer> {
  await mkdir(join(homePath, "neo4j"), { recursive: true, mode: 0o700 }).catch((cause: Error) => {
    throw new SpangraphError(
      "HOME_UNWRITABLE",
      `Could not make a folder in ${homePath}; set SPANGRAPH_HOME to a writable folder.`,
      { cause },
    );
  });
  const home = await realpath(homePath);
  const files = layout(home);

  for (let attempt = 0; attempt < JOIN_ATTEMPTS; attempt++) {
    const socket = (await tryConnect(files.socket)) ?? (await startKeeper(home, environment, report));
    if (!socket) continue;
    const closed = new Promise<undefined>((resolve) => socket.once("close", () => resolve(undefined)));
    const line = await Promise.race([new Promise<Buffer>((resolve) => socket.on("data", resolve)), closed]);
    // That keeper was on its way out.
    if (!line) continue;

    async function leave(): Promise<void> {
      socket?.end();
      await closed;
    }
    const greeting: Greeting = JSON.parse(line.toString().split("\n")[0]!);
    if (!greeting.ready) {
      await leave();
      throw new SpangraphError(greeting.code, greeting.message);
    }
    const { bolt, http }: Running = JSON.parse(await readFile(files.running, "utf8"));
    return {
      uri: `bolt://127.0.0.1:${bolt}`,
      user: "neo4j",
      password: (await readFile(files.password, "utf8")).trim(),
      passwordFile: files.password,
      browserUrl: `http://127.0.0.1:${http}/browser/?dbms=bolt://neo4j@127.0.0.1:${bolt}`,
      leave,
    };
  }
  throw new SpangraphError(
    "NEO4J_START_FAILED",
    `The local Neo4j server did not start; see ${files.log}, or set NEO4J_URI.`,
  );
}
