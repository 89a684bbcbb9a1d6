import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { lastLine, spangraph } from "../support/command.ts";
import { local, newCorpus } from "../support/database.ts";
import { scratchFolder } from "../support/scratch.ts";
import { tinyEncoder } from "../support/tinyEncoder.ts";

const SENTENCE = "Marie Curie was a physicist who was born in Warsaw.";

/** A loopback port that is taken, by a server that hangs up on everyone. */
async function takenPort() {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

test("extract reads standard input, and says which device it chose", async () => {
  const { status, stdout, stderr } = await spangraph(["extract"], { input: SENTENCE });
  expect(stdout).toMatch(/Marie Curie \(Person\) {2}PLACE_OF_BIRTH {2}Warsaw \(Location\)/);
  expect(stderr).toMatch(/^Model default@\w+ on (cpu|cuda|webgpu)$/m);
  expect(status).toBe(0);
});

test("extract --json prints a line for each document, in order, bad ones too", async () => {
  const lines = [
    { id: "a", text: SENTENCE.repeat(60) },
    { id: "b", text: " " },
    { id: "c", text: SENTENCE },
  ];
  const cwd = scratchFolder({ "in.jsonl": lines.map((line) => JSON.stringify(line)).join("\n") });
  const { status, stdout, stderr } = await spangraph(
    ["extract", "--json", "--min-confidence", "1", "in.jsonl"],
    { cwd },
  );
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: "a" },
    { id: "b", mentions: [], facts: [], error: { code: "EMPTY_TEXT" } },
    {
      id: "c",
      mentions: [{ text: "Marie Curie", start: 0, end: 11, type: "Person" }, { text: "Warsaw" }],
      facts: [],
    },
  ]);
  expect(lastLine(stderr)).toBe(
    "EMPTY_TEXT: in.jsonl:2 is empty or blank; give it some text or leave it out.",
  );
  expect(status).toBe(1);
});

test("train makes a model that evaluate scores", async () => {
  const mention = (first, type) => [{ sent_id: 0, pos: [first, first + 1], type }];
  const record = {
    sents: [["Curie", "left", "Warsaw", "."]],
    vertexSet: [mention(0, "PER"), mention(2, "LOC")],
    labels: [{ h: 0, r: "P19", t: 1 }],
  };
  const cwd = scratchFolder({ "set.json": JSON.stringify(Array(20).fill(record)) });
  const data = ["--format", "docred", "--train", "set.json", "--dev", "set.json", "--batch-tokens", "12"];
  const encoder = await tinyEncoder("Curie left Warsaw.");
  const trained = await spangraph(
    ["train", "--architecture", "smhs", "--encoder", encoder, ...data, "--out", "tiny", "--epochs", "10"],
    { cwd },
  );
  expect(trained.stderr).toMatch(/step \d+\/100, loss .* left/);
  expect(trained.stdout).toMatch(/^Saved tiny: dev F1 100.0/);
  const { stdout } = await spangraph(
    ["evaluate", "--model", "tiny", "--format", "docred", "set.json", "--json"],
    { cwd },
  );
  expect(JSON.parse(stdout)).toMatchObject({
    f1: 1,
    precision: 1,
    recall: 1,
    byRelation: { PLACE_OF_BIRTH: { gold: 20 } },
  });
});

test("ingest joins the running server, and reports each file that fails", async () => {
  const cwd = scratchFolder({ "docs/a.txt": SENTENCE, "docs/empty.txt": "" });
  const corpus = newCorpus();
  const first = await spangraph(["ingest", "docs", "--corpus", corpus], { cwd });
  expect(first).toMatchObject({ status: 1, stdout: `Corpus "${corpus}": 1 ingested, 1 failed\n` });
  expect(first.stderr).toContain('EMPTY_TEXT: Document "docs/empty.txt"');
  expect(first.stderr).not.toContain("Starting Neo4j");

  const env = { NEO4J_URI: local.uri, NEO4J_PASSWORD: local.password };
  expect(await spangraph(["ingest", join("docs", "a.txt"), "--corpus", corpus], { cwd, env })).toMatchObject({
    status: 0,
    stdout: `Corpus "${corpus}": 1 unchanged\n`,
  });
});

test.each([
  ["JAVA_MISSING", async () => ({ SPANGRAPH_HOME: scratchFolder(), JAVA_HOME: scratchFolder() })],
  [
    "PORT_TAKEN",
    async () => ({ SPANGRAPH_HOME: scratchFolder(), SPANGRAPH_NEO4J_BOLT_PORT: String(await takenPort()) }),
  ],
  ["NEO4J_LOGIN_FAILED", async () => ({ NEO4J_URI: local.uri, NEO4J_PASSWORD: "not the password" })],
  ["NEO4J_UNREACHABLE", async () => ({ NEO4J_URI: `bolt://127.0.0.1:${await takenPort()}` })],
])("%s is one sentence that says what to do", async (code, environment) => {
  const { status, stderr } = await spangraph(["serve", "--port", "0"], { env: await environment() });
  expect(lastLine(stderr)).toMatch(new RegExp(`^${code}: .+; .+\\.$`));
  expect(status).toBe(1);
});
