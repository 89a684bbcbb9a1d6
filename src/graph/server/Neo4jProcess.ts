import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { closeSync, existsSync, openSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { SpangraphError } from "../../SpangraphError.ts";
import type { KeeperSettings, Layout, Ports, Running } from "./layout.ts";

const USUAL_PORTS: Ports = { bolt: 7687, http: 7474 };
const STOP_TIMEOUT_MS = 60_000;

function configuration({ bolt, http }: Ports): string {
  const settings = {
    "server.default_listen_address": "127.0.0.1",
    "server.bolt.listen_address": `127.0.0.1:${bolt}`,
    "server.bolt.advertised_address": `127.0.0.1:${bolt}`,
    "server.http.listen_address": `127.0.0.1:${http}`,
    "server.http.advertised_address": `127.0.0.1:${http}`,
    "dbms.usage_report.enabled": false,
    "client.allow_telemetry": false,
    "dbms.fleet_manager.enabled": false,
    // It would announce the server to the local network.
    "server.fleet_discovery.enabled": false,
    "server.http.x_forward.enabled": false,
    // Without this, Neo4j Browser still calls analytics and font hosts.
    "dbms.security.http_static_content_security_policy_header": `default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://127.0.0.1:${bolt}`,
    "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
    // Each commit adds a segment to the search indexes. Merging them in twos, as is the default, takes a quarter
    // of the server's time during ingestion.
    "internal.dbms.index.lucene.merge_factor": 10,
    "db.tx_log.preallocate": false,
    "db.tx_log.rotation.retention_policy": "1 files",
  };
  const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
  return `# Spangraph rewrites this file at each start.\n${lines.join("")}`;
}

/** The port that listening on `port` gives, or undefined if it is taken. */
async function tryPort(port: number): Promise<number | undefined> {
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
    return (server.address() as AddressInfo).port;
  } catch {
    return undefined;
  } finally {
    server.close();
  }
}

async function choosePort(kind: keyof Ports, wanted: number | undefined): Promise<number> {
  const port = wanted ? await tryPort(wanted) : ((await tryPort(USUAL_PORTS[kind])) ?? (await tryPort(0)));
  if (port) return port;
  throw new SpangraphError(
    "PORT_TAKEN",
    `Port ${wanted} is taken; stop what uses it, or change SPANGRAPH_NEO4J_${kind.toUpperCase()}_PORT.`,
  );
}

/** One Neo4j server, as a child of this process. */
export class Neo4jProcess {
  readonly #settings: KeeperSettings;
  readonly #files: Layout;
  #ports: Partial<Ports>;
  #hasServed = false;
  #child: ChildProcess | undefined;
  exited: Promise<unknown> = Promise.resolve();

  constructor(settings: KeeperSettings, files: Layout) {
    this.#settings = settings;
    this.#files = files;
    this.#ports = settings.ports;
  }

  get #classPath(): string[] {
    return ["-cp", join(this.#settings.jars, "*")];
  }

  async #createPassword(): Promise<void> {
    const { folder, password } = this.#files;
    const pending = `${password}.new`;
    await writeFile(pending, randomBytes(16).toString("hex"), { mode: 0o600 });
    // Read from a file, because other users can see a command's arguments.
    const command = ["org.neo4j.cli.AdminTool", "dbms", "set-initial-password", `@${pending}`];
    const env = { ...process.env, NEO4J_HOME: folder, NEO4J_CONF: join(folder, "conf") };
    await promisify(execFile)(
      this.#settings.java,
      ["-XX:TieredStopAtLevel=1", ...this.#classPath, ...command],
      { env },
    );
    await rename(pending, password);
  }

  /** A keeper that was killed outright leaves its server running, with the store locked. */
  async #stopOrphan(): Promise<void> {
    if (!existsSync(this.#files.running)) return;
    const { pid }: Running = JSON.parse(await readFile(this.#files.running, "utf8"));
    // The number may since have gone to another program.
    const isOurs = async () => {
      const { stdout } = await promisify(execFile)("ps", ["-ww", "-o", "args=", "-p", String(pid)]).catch(
        () => ({ stdout: "" }),
      );
      return stdout.includes(`--home-dir=${this.#files.folder} `);
    };
    if (await isOurs()) process.kill(pid, "SIGKILL");
    while (await isOurs()) await sleep(100);
  }

  /** After a start that failed, with any ports that were not asked for chosen anew. */
  startAgain(signal: AbortSignal): Promise<void> {
    if (!this.#hasServed) this.#ports = this.#settings.ports;
    return this.start(signal);
  }

  /** Resolves once the server takes connections. A restart keeps the ports, which its clients still use. */
  async start(signal: AbortSignal): Promise<void> {
    const { folder, password, running, log } = this.#files;
    await this.#stopOrphan();
    const ports = {
      bolt: await choosePort("bolt", this.#ports.bolt),
      http: await choosePort("http", this.#ports.http),
    };
    this.#ports = ports;
    await mkdir(join(folder, "conf"), { recursive: true });
    await writeFile(join(folder, "conf", "neo4j.conf"), configuration(ports));
    if (!existsSync(password)) await this.#createPassword();
    signal.throwIfAborted();

    const output = openSync(log, "w");
    const child = spawn(
      this.#settings.java,
      [
        `-Xmx${this.#settings.heap}`,
        // The optimising compiler would take more from extraction than it gives back.
        "-XX:TieredStopAtLevel=1",
        ...["java.nio", "java.io", "sun.nio.ch"].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
        ...this.#classPath,
        "org.neo4j.server.Neo4jCommunity",
        `--home-dir=${folder}`,
        `--config-dir=${join(folder, "conf")}`,
        "--console-mode",
      ],
      { stdio: ["ignore", output, output], windowsHide: true },
    );
    closeSync(output);
    this.#child = child;
    this.exited = once(child, "exit");
    await writeFile(`${running}.new`, JSON.stringify({ ...ports, pid: child.pid! } satisfies Running));
    await rename(`${running}.new`, running);

    while (!/INFO +Started\./.test(await readFile(log, "utf8"))) {
      if (child.exitCode !== null || child.signalCode !== null) {
        throw new SpangraphError(
          "NEO4J_START_FAILED",
          `Neo4j stopped while starting; see ${log} for the reason.`,
        );
      }
      await sleep(100, undefined, { signal });
    }
    this.#hasServed = true;
  }

  async stop(): Promise<void> {
    if (!this.#child) return;
    this.#child.kill("SIGTERM");
    const timer = setTimeout(() => this.#child?.kill("SIGKILL"), STOP_TIMEOUT_MS);
    await this.exited;
    clearTimeout(timer);
    await rm(this.#files.running, { force: true });
  }
}
