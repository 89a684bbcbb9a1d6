import { createHash } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The files of a local server, below `SPANGRAPH_HOME`. */
export function layout(home: string) {
  const folder = join(home, "neo4j");
  const name = `spangraph-${createHash("sha256").update(folder).digest("hex").slice(0, 16)}`;
  // Only one process can listen here. Linux and Windows free the name when that process dies.
  const sockets: Record<string, string> = { linux: `\0${name}`, win32: `\\\\.\\pipe\\${name}` };
  return {
    folder,
    password: join(folder, "password"),
    running: join(folder, "running.json"),
    log: join(folder, "console.log"),
    socket: sockets[process.platform] ?? join(tmpdir(), name),
  };
}

export type Layout = ReturnType<typeof layout>;

export interface Ports {
  bolt: number;
  http: number;
}

/** The contents of `running.json`. */
export interface Running extends Ports {
  pid: number;
}

/** What a keeper is started with. */
export interface KeeperSettings {
  home: string;
  java: string;
  jars: string;
  /** Ports that the user asked for. */
  ports: Partial<Ports>;
  heap: string;
}

/** The one line that a keeper sends to each process that joins it. */
export type Greeting = { ready: true } | { ready: false; code: string; message: string };
