import { execSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { start } from "../support/command.ts";
import { connect } from "../support/graphql.ts";
import { scratchFolder } from "../support/scratch.ts";

// These tests kill servers, so they have a home of their own.
const home = scratchFolder();
const neo4jPid = () => JSON.parse(readFileSync(join(home, "neo4j/running.json"), "utf8")).pid;
const processes = () =>
  execSync("ps -eww -o pid=,args=", { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.includes(home));

async function serve(...args) {
  const command = start(["serve", "--port", "0", ...args], { env: { SPANGRAPH_HOME: home } });
  const welcome = await command.printed(/.*Ctrl-C stops it/s);
  return { ...command, welcome, ...connect(/http\S+graphql/.exec(welcome)[0]) };
}

test("the printed queries and login work, and the server lasts as long as any command uses it", async () => {
  const first = await serve("examples/corpus", "--corpus", "examples");
  expect(first.welcome).toContain('Corpus "examples": 5 ingested');
  const { data } = JSON.parse(execSync(/curl .*/.exec(first.welcome)[0], { stdio: "pipe" }));
  expect(data.facts.nodes).toHaveLength(5);

  const question =
    'text: "Norvik Energy was founded by Ada Lim.", subject: "Norvik Energy", object: "Ada Lim"';
  expect(await first.ask(`{ classifyRelation(${question}) { relation } }`)).toEqual({
    classifyRelation: { relation: "FOUNDED_BY" },
  });

  const browser = /http\S+\/browser\/\S+/.exec(first.welcome)[0];
  expect(await (await fetch(browser)).text()).toContain("Neo4j Browser");
  const passwordFile = /password in (.+), and/.exec(first.welcome)[1];
  expect(statSync(passwordFile).mode & 0o077).toBe(0);
  async function cypher(statement, password = readFileSync(passwordFile, "utf8")) {
    const headers = {
      "content-type": "application/json",
      authorization: `Basic ${btoa(`neo4j:${password}`)}`,
    };
    const response = await fetch(new URL("/db/neo4j/query/v2", browser), {
      method: "POST",
      headers,
      body: JSON.stringify({ statement }),
    });
    return (await response.json()).data?.values;
  }
  expect((await cypher(/MATCH .*/.exec(first.welcome)[0])).length).toBeGreaterThan(20);
  expect(await cypher("RETURN 1", "neo4j")).toBeUndefined();
  expect(
    await cypher("SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"),
  ).toEqual([["false"], ["false"]]);
  expect(await cypher("SHOW SETTINGS 'server.default_listen_address' YIELD value")).toEqual([["127.0.0.1"]]);

  const pid = neo4jPid();
  const second = await serve();
  first.child.kill("SIGINT");
  expect((await first.finished).status).toBe(0);
  expect(await second.ask('{ documents(corpus: "examples") { totalCount } }')).toEqual({
    documents: { totalCount: 5 },
  });
  expect(neo4jPid()).toBe(pid);
  second.child.kill("SIGTERM");
  await second.finished;
  expect(processes()).toEqual([]);
});

test("kill -9 of the service, and then of Neo4j, loses nothing, doubles nothing and leaves no process", async () => {
  const text = readFileSync("examples/corpus/Marie_Curie.txt", "utf8");
  const documents = Array.from({ length: 450 }, (_, index) => ({ id: String(index), text }));
  const first = await serve();
  const id = await first.queue("crash", documents);
  await first.awaitJob(id, ({ state }) => state === "RUNNING");
  first.child.kill("SIGKILL");
  await expect.poll(processes, { timeout: 60_000 }).toEqual([]);

  const second = await serve();
  await second.awaitJob(id, ({ ingested }) => ingested > 0);
  process.kill(neo4jPid(), "SIGKILL");
  const state = async () =>
    (await second.send("query ($id: ID!) { job(id: $id) { state ingested } }", { id })).data?.job;
  await expect
    .poll(state, { timeout: 180_000, interval: 500 })
    .toEqual({ state: "SUCCEEDED", ingested: 450 });
  const { facts } = await second.ask(
    '{ facts(corpus: "crash") { nodes { evidence(first: 1000) { totalCount nodes { id } } } } }',
  );
  expect(facts.nodes.length).toBeGreaterThan(0);
  for (const { evidence } of facts.nodes)
    expect([evidence.totalCount % 450, evidence.nodes.length]).toEqual([0, evidence.totalCount]);

  // Its keeper too: the next command must clear away the server that is left behind.
  for (const line of processes().filter((each) => each.includes("keeper.js")))
    process.kill(Number.parseInt(line, 10), "SIGKILL");
  second.child.kill("SIGKILL");
  const third = await serve();
  third.child.kill("SIGINT");
  await third.finished;
  expect(processes()).toEqual([]);
});

test("two workers share a queue through concurrent ingests, deletes and the death of one", async () => {
  const text = readFileSync("examples/corpus/Marie_Curie.txt", "utf8");
  const service = await serve("--workers", "1");
  const worker = start(["worker", "--workers", "1"], { env: { SPANGRAPH_HOME: home } });
  await worker.printed(/Working/);
  const ids = (from) => Array.from({ length: 100 }, (_, index) => String(from + index));
  const jobs = await Promise.all(
    [0, 50, 100].map((from) =>
      service.queue(
        "shared",
        ids(from).map((id) => ({ id, text })),
      ),
    ),
  );
  await Promise.all(
    ids(0)
      .slice(40, 60)
      .map((id) => service.ask(`mutation { deleteDocument(corpus: "shared", id: "${id}") }`)),
  );
  const running = await service.awaitJob(jobs[0], ({ ingested }) => ingested > 0);
  worker.child.kill("SIGKILL");
  for (const id of jobs) expect(await service.awaitJob(id)).toMatchObject({ state: "SUCCEEDED", failed: 0 });

  const { corpus, facts } = await service.ask(
    '{ corpus(name: "shared") { documentCount } facts(corpus: "shared") { nodes { evidence(first: 1000) { totalCount nodes { id } } } } }',
  );
  expect([running.failed, corpus.documentCount]).toEqual([0, 180]);
  for (const { evidence } of facts.nodes)
    expect([evidence.totalCount % 180, evidence.nodes.length]).toEqual([0, evidence.totalCount]);
  service.child.kill("SIGINT");
  await service.finished;
});
