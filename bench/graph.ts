// Queries and single writes, through GraphQL, on a large graph with hubs.
import { readFileSync } from "node:fs";
import { program } from "commander";
import { inCorpus, requireCorpus } from "../src/graph/corpora.ts";
import type { Database } from "../src/graph/Database.ts";
import { openDatabase } from "../src/graph/openDatabase.ts";
import { deleteDocuments } from "../src/graph/tasks.ts";
import { writeDocuments } from "../src/graph/writeDocuments.ts";
import { pickOne, seededRandom } from "../src/tensor/random.ts";
import { percentile, timed, whole } from "./measures.ts";
import { awaitJob, type Client, withServer } from "./server.ts";
import { syntheticDocument } from "./syntheticDocuments.ts";

const CORPUS = 'corpus: "bench"';
const CALLS = { warmUp: 100, timed: 300 };
const DOCUMENTS_PER_WRITE = 10;
const FACT = "subject { name } relation object { name } confidence";

const write = (database: Database, numbers: number[]) =>
  inCorpus(database, "bench", (transaction, corpus) =>
    writeDocuments(transaction, corpus, { documents: numbers.map(syntheticDocument) }),
  );

async function grow(database: Database, facts: number): Promise<void> {
  async function counts() {
    const all = Object.entries<number>(JSON.parse((await requireCorpus(database, "bench")).counts));
    const total = (prefix: string) =>
      all.reduce((sum, [name, count]) => sum + (name.startsWith(prefix) ? count : 0), 0);
    return { documents: total("documents"), entities: total("type"), facts: total("relation") };
  }
  const before = await counts();
  let now = before;
  const { seconds } = await timed(async () => {
    for (; now.facts < facts; now = await counts())
      await write(
        database,
        Array.from({ length: DOCUMENTS_PER_WRITE }, (_, index) => now.documents + index),
      );
  });
  console.log(
    `\n${whole(now.facts)} facts, ${whole(now.entities)} entities, ${whole(now.documents)} documents; written at ${whole((now.facts - before.facts) / seconds)} facts/s`,
  );
}

async function time(
  name: string,
  call: (index: number) => Promise<unknown>,
  { warmUp, timed: count } = CALLS,
): Promise<void> {
  const samples: number[] = [];
  for (let index = 0; index < warmUp + count; index++)
    samples.push(1000 * (await timed(() => call(index))).seconds);
  const [median, high, worst] = [0.5, 0.95, 1].map((share) =>
    whole(percentile(samples.slice(warmUp), share)),
  );
  console.log(`  ${name}: median ${median} ms, p95 ${high} ms, worst ${worst} ms`);
}

/** The ready-made documents touch the hubs, and the real one goes all the way through the model and the queue. */
async function timeWrites(database: Database, ask: Client): Promise<void> {
  const calls = { warmUp: 15, timed: 30 };
  await time("write a document of 100 facts", (index) => write(database, [1e9 + index]), calls);
  await time("delete it", (index) => deleteDocuments(database, "bench", [String(1e9 + index)]), calls);
  const text = readFileSync(new URL("../examples/corpus/Marie_Curie.txt", import.meta.url), "utf8");
  const ingest = `mutation ($id: ID, $text: String) { ingestCorpus(input: {${CORPUS}, documents: [{id: $id, text: $text}]}) { id } }`;
  await time(
    "ingestCorpus of two paragraphs, polled to its end",
    async (index) => awaitJob(ask, (await ask(ingest, { id: `real ${index}`, text })).ingestCorpus.id),
    calls,
  );
  await time(
    "deleteDocument",
    (index) => ask(`mutation ($id: ID!) { deleteDocument(${CORPUS}, id: $id) }`, { id: `real ${index}` }),
    calls,
  );
}

async function timeQueries(ask: Client, documents: number): Promise<void> {
  const random = seededRandom(1);
  // Entities are drawn as often as they are mentioned, so the hubs come up again and again.
  const drawn: { text: string; entityId: string }[] = [];
  while (drawn.length < 2000) {
    const { document } = await ask(
      `query ($id: ID!) { document(${CORPUS}, id: $id) { mentions { nodes { text entityId } } } }`,
      { id: Math.floor(random() * documents) },
    );
    drawn.push(...document.mentions.nodes);
  }
  const id = () => pickOne(drawn, random).entityId;
  const typed = [
    (name: string) => name,
    (name: string) => name.slice(0, 4),
    (name: string) => name.split(" ").at(-1)!,
    (name: string) => name.replace(/(...)(.)(.)/, "$1$3$2"),
  ];
  const searched = (index: number) => ({ search: typed[index % typed.length]!(pickOne(drawn, random).text) });
  console.log(
    `  The largest hub has ${whole((await ask(`{ entities(${CORPUS}, first: 1) { nodes { factCount } } }`)).entities.nodes[0].factCount)} facts.`,
  );

  await time("search (names, prefixes, last words and typos)", (index) =>
    ask(
      `query ($search: String) { entities(${CORPUS}, search: $search, first: 10) { nodes { id name type } } }`,
      searched(index),
    ),
  );
  await time("20 facts of an entity, with 3 quotes each", () =>
    ask(
      `query ($id: ID!) { entity(${CORPUS}, id: $id) { facts(first: 20) { nodes { ${FACT} evidence(first: 3) { nodes { quote { text } document { title } } } } } } }`,
      { id: id() },
    ),
  );
  await time("two-hop neighbourhood of 50 facts", () =>
    ask(`query ($id: ID!) { neighbourhood(${CORPUS}, id: $id, depth: 2) { facts { ${FACT} } } }`, {
      id: id(),
    }),
  );
  await time("shortest path, with quotes", () =>
    ask(
      `query ($from: ID!, $to: ID!) { paths(${CORPUS}, from: $from, to: $to) { facts { ${FACT} evidence(first: 1) { nodes { quote { text } } } } } }`,
      { from: id(), to: id() },
    ),
  );
  const few = { warmUp: 1, timed: 3 };
  await time(
    "passage search",
    (index) =>
      ask(
        `query ($search: String!) { passages(${CORPUS}, search: $search) { nodes { text } } }`,
        searched(index),
      ),
    { warmUp: 20, timed: 40 },
  );
  const pattern =
    '{facts: [{relation: "FOUNDED_BY", direction: INCOMING, entity: {facts: [{relation: "HEADQUARTERS_LOCATION", entity: {id: $id}}]}}]}';
  await time(
    "two-step pattern, on the surest tenth of the facts",
    () =>
      ask(
        `query ($id: ID!) { matches(${CORPUS}, pattern: ${pattern}, minConfidence: 0.97) { nodes { entity { name } } } }`,
        {
          id: id(),
        },
      ),
    { warmUp: 20, timed: 40 },
  );
  for (const field of ["mostConnected", "communities", "conflicts", "suggestedMerges"])
    await time(field, () => ask(`{ ${field}(${CORPUS}) { nodes { __typename } } }`), few);
}

program
  .option("--facts <n>", "the size of the graph", Number, 1_000_000)
  .option("--home <folder>", "keep the graph here, and go on with any that is there")
  .action(({ facts, home }: { facts: number; home?: string }) =>
    withServer({ home }, async ({ ask, home: used }) => {
      await ask(`mutation { updateCorpus(${CORPUS}, threshold: 0.5) { name } }`);
      const { database } = await openDatabase({ SPANGRAPH_HOME: used });
      try {
        const size = async () => (await ask('{ corpus(name: "bench") { documentCount factCount } }')).corpus;
        for (const target of (await size()).factCount > facts / 10 ? [facts] : [facts / 10, facts]) {
          await grow(database, target);
          await timeWrites(database, ask);
        }
        await timeQueries(ask, (await size()).documentCount);
      } finally {
        // The server cannot stop while this is open.
        await database.close();
      }
    }),
  );
await program.parseAsync();
