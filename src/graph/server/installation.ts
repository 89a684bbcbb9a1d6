import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import pMap from "p-map";
import { cachePath, download } from "../../download.ts";
import { hashId } from "../../resolution/hashId.ts";
import { SpangraphError } from "../../SpangraphError.ts";
import artifacts from "./artifacts.json" with { type: "json" };

const OLDEST_JAVA = 21;

/** The `java` command, once it is known to be new enough. */
export async function findJava(javaHome: string | undefined): Promise<string> {
  const java = javaHome ? join(javaHome, "bin", "java") : "java";
  const { stderr } = await promisify(execFile)(java, ["-version"]).catch(() => ({ stderr: "" }));
  const version = Number(/version "(?:1\.)?(\d+)/.exec(stderr)?.[1]);
  if (version >= OLDEST_JAVA) return java;
  throw new SpangraphError(
    "JAVA_MISSING",
    `Neo4j needs Java ${OLDEST_JAVA} or later and "${java}" ${version ? `is Java ${version}` : "does not run"}; install Java, correct JAVA_HOME, or set NEO4J_URI to a server of your own.`,
  );
}

/** Fetches an artifact, named `group:artifact:extension[:classifier]:version`, to `path` in the cache. */
export async function fetchJar(
  { coordinates, sha256, path }: { coordinates: string; sha256?: string; path: string },
  mirror: string | undefined,
): Promise<string> {
  // Required, because Node and bundlers disagree on what this CommonJS package's default export is.
  const maven: typeof import("mvn-artifact-url") = createRequire(import.meta.url)("mvn-artifact-url");
  const [groupId, artifactId, extension, ...rest] = coordinates.split(":") as [
    string,
    string,
    string,
    ...string[],
  ];
  const artifact = { groupId, artifactId, extension, version: rest.at(-1)!, classifier: rest.at(-2) };
  return download({ url: await maven.default(artifact, mirror?.replace(/\/?$/, "/")), path, sha256 });
}

/** Fetches the pinned jars that the cache lacks, and returns their folder. */
export async function fetchJars(
  mirror: string | undefined,
  report: (message: string) => void,
): Promise<string> {
  // The whole folder is the class path, so each set of jars has its own.
  const folder = join("neo4j", hashId(...Object.values(artifacts)));
  const missing = Object.entries(artifacts)
    .map(([coordinates, sha256]) => ({
      coordinates,
      sha256,
      path: join(folder, `${coordinates.replaceAll(":", "_")}.jar`),
    }))
    .filter(({ path }) => !existsSync(cachePath(path)));
  if (missing.length === 0) return cachePath(folder);
  report(`Downloading Neo4j Community (${missing.length} files; this happens once)…`);
  await pMap(missing, (jar) => fetchJar(jar, mirror), { concurrency: 8 });
  return cachePath(folder);
}
