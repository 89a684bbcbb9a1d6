import { cp, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { DocumentInput } from "../src/documents/DocumentInput.ts";
import { ensureCorpus, inCorpus } from "../src/graph/corpora.ts";
import type { Database } from "../src/graph/Database.ts";
import { openDatabase } from "../src/graph/openDatabase.ts";
import { outdateAwaiting } from "../src/graph/outdated.ts";
import { fetchJar, fetchJars, findJava } from "../src/graph/server/installation.ts";
import { layout } from "../src/graph/server/layout.ts";
import { Neo4jProcess } from "../src/graph/server/Neo4jProcess.ts";
import { settle } from "../src/graph/settle.ts";
import { writeDocuments } from "../src/graph/writeDocuments.ts";
import { ontologyOfModel } from "../src/resolution/CorpusOntology.ts";
import type { Device } from "../src/tensor/session.ts";
import { extractAll, warmExtractor } from "./extraction.ts";
import { compareRates, timed } from "./measures.ts";
import { runPeer } from "./peers.ts";

/** The first warms the server up for both. */
const ROUNDS = 4;
const DOCUMENTS = { round: 16, transaction: 4 };
const APOC = ["apoc-core", "apoc-common"].map((name) => `org.neo4j.procedure:${name}:jar:5.26.19`);

/** The server that Spangraph runs, with the APOC procedures that the peer needs. */
async function withApocServer(work: (database: Database) => Promise<void>): Promise<void> {
  const { JAVA_HOME, SPANGRAPH_MAVEN_MIRROR: mirror } = process.env;
  const home = await mkdtemp(join(tmpdir(), "spangraph-bench-"));
  const [files, jars] = [layout(home), join(home, "jars")];
  await cp(await fetchJars(mirror, console.error), jars, { recursive: true });
  for (const coordinates of APOC) {
    const jar = await fetchJar({ coordinates, path: `apoc/${coordinates.replaceAll(":", "_")}.jar` }, mirror);
    for (const folder of [jars, join(files.folder, "plugins")]) await cp(jar, join(folder, basename(jar)));
  }
  const server = new Neo4jProcess(
    { home, jars, java: await findJava(JAVA_HOME), ports: {}, heap: "4g" },
    files,
  );
  try {
    await server.start(new AbortController().signal);
    const { database } = await openDatabase({
      NEO4J_URI: `bolt://127.0.0.1:${JSON.parse(await readFile(files.running, "utf8")).bolt}`,
      NEO4J_PASSWORD: await readFile(files.password, "utf8"),
    });
    await work(database).finally(() => database.close());
  } finally {
    await server.stop();
    await rm(home, { recursive: true });
  }
}

/** A corpus's documents, chunks, entities and facts, in the peer's layout. That has no place for evidence. */
async function peerGraph(database: Database, corpus: string) {
  const OWN = "MATCH (n:Document|Chunk|__Entity__ {corpus: $corpus})";
  const nodes = await database.read<{ id: string; label: string; properties: object }>(
    `${OWN} RETURN elementId(n) AS id, coalesce(n.type, 'Peer' + labels(n)[0]) AS label, n {.name, .title, .text, .index} AS properties`,
    { corpus },
  );
  const relationships = await database.read<{ properties: object }>(
    `${OWN}-[r]->(m) RETURN elementId(n) AS start_node_id, elementId(m) AS end_node_id, type(r) AS type, r {.confidence, .quote} AS properties`,
    { corpus },
  );
  for (const each of [...nodes, ...relationships])
    each.properties = Object.fromEntries(
      Object.entries(each.properties).filter(([, value]) => value !== null),
    );
  return { nodes, relationships };
}

/** Ready-made extractions into Neo4j, against neo4j-graphrag's writer, which is given the entities already joined. */
export async function benchWriting(inputs: readonly DocumentInput[], device: Device): Promise<void> {
  const extractor = await warmExtractor(device);
  const { threshold, ontology } = extractor.model;
  const rates = compareRates("Writing", "chunks");
  await withApocServer(async (database) => {
    for (let round = 0; round < ROUNDS; round++) {
      const name = `round ${round}`;
      const texts = inputs
        .filter((_, index) => index % ROUNDS === round)
        .slice(0, DOCUMENTS.round)
        .map(({ text }) => text!);
      const waiting = (await extractAll(extractor, texts)).map((extraction, index) => ({
        id: String(index),
        title: null,
        text: texts[index]!,
        extraction,
      }));
      const chunks = waiting.flatMap(({ extraction }) => extraction.chunks).length;
      await database.write((transaction) =>
        ensureCorpus(transaction, { name, threshold, ontology: ontologyOfModel(ontology) }),
      );
      // As one job's writes: what a later document changes in earlier ones is caught up with at the end.
      const { seconds } = await timed(async () => {
        while (waiting.length > 0) {
          const documents = waiting.splice(0, DOCUMENTS.transaction);
          await inCorpus(database, name, (transaction, corpus) =>
            writeDocuments(transaction, corpus, { documents, ongoingJob: name }),
          );
        }
        await inCorpus(database, name, (transaction) => outdateAwaiting(transaction, name));
        await settle(database, name);
      });
      const peer = runPeer("writer.py", { login: database.login, ...(await peerGraph(database, name)) });
      if (round > 0) rates.add(chunks / seconds, peer);
    }
  });
  await extractor.close();
  rates.report();
}
