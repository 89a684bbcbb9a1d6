import { createClient } from "graphql-sse";
import { afterAll, expect, test } from "vitest";
import { startApi } from "../../src/api/startApi.ts";
import { createKey, revokeKey } from "../../src/graph/apiKeys.ts";
import { database } from "../support/database.ts";
import { fixtureCorpus } from "../support/fixtureCorpus.ts";
import { connect } from "../support/graphql.ts";
import { serve } from "../support/service.ts";

const open = await serve();
const statements = { a: [["Ada Lim", "VISITED", "Rome"]] };
const [mine, theirs] = [await fixtureCorpus(open, statements), await fixtureCorpus(open, statements)];
const [myFact, theirFact] = [
  await mine.fact("Ada Lim VISITED Rome"),
  await theirs.fact("Ada Lim VISITED Rome"),
];
const theirEntity = await theirs.entity("Ada");
const theirJob = (await theirs.query("jobs { nodes { id } }")).nodes[0].id;

const keys = {};
for (const scope of ["read", "write", "admin"])
  keys[scope] = await createKey(database, { name: `a ${scope}`, scope, corpora: [mine.corpus] });
const lines = [];
const log = { info: (line) => lines.push(line), debug() {} };
const api = await startApi(open.service, {
  host: "127.0.0.1",
  port: 0,
  allowOrigin: ["http://localhost:5173"],
  maxQueue: 2000,
  apiKey: "all",
  log,
  onError() {},
});
afterAll(async () => {
  await api.close();
  for (const scope of Object.keys(keys)) await revokeKey(database, `a ${scope}`).catch(() => {});
});

const as = (scope) => ({ authorization: `Bearer ${keys[scope]}` });
const send = (scope, query, variables) => connect(api.url).send(query, variables, as(scope));
const http = (path, headers, init) => fetch(new URL(path, api.url), { headers, ...init });
const [my, their] = [mine, theirs].map(({ corpus }) => `corpus: "${corpus}"`);

test.each([
  ["read", `{ facts(${my}) { totalCount } }`, undefined],
  ["read", `mutation { deleteDocument(${my}, id: "x") }`, "FORBIDDEN"],
  ["write", `mutation { deleteDocument(${my}, id: "x") }`, undefined],
  ["write", `mutation { deleteCorpus(${my}) }`, "FORBIDDEN"],
  ["write", `mutation { retrain(input: {${my}}) { id } }`, "FORBIDDEN"],
  ["admin", `{ facts(${their}) { totalCount } }`, "FORBIDDEN"],
  ["admin", `{ corpus(name: "${theirs.corpus}") { name } }`, "FORBIDDEN"],
  ["admin", `mutation { ingestCorpus(input: {${their}, documents: []}) { id } }`, "FORBIDDEN"],
  ["admin", `mutation { cancelJob(id: "${theirJob}") { id } }`, "JOB_NOT_FOUND"],
  [
    "admin",
    `mutation { rejectEvidence(${my}, id: "${theirFact.evidence.nodes[0].id}") { id } }`,
    "EVIDENCE_NOT_FOUND",
  ],
  ["admin", `{ neighbourhood(${my}, id: "${theirEntity.id}") { isTruncated } }`, "ENTITY_NOT_FOUND"],
  ["admin", `mutation { retrain(input: {${my}, encoder: "../models"}) { id } }`, "ENCODER_INVALID"],
  ["nobody", "{ model { name } }", "UNAUTHENTICATED"],
])("a %s key: %s", async (scope, query, code) => {
  expect((await send(scope, query)).errors?.[0].extensions.code).toBe(code);
});

test("a key sees only its corpora, and its name signs annotations", async () => {
  expect(
    (
      await send(
        "read",
        `{ corpora { nodes { name } } job(id: "${theirJob}") { id } fact(${my}, id: "${theirFact.id}") { id } }`,
      )
    ).data,
  ).toEqual({
    corpora: { nodes: [{ name: mine.corpus }] },
    job: null,
    fact: null,
  });
  expect(
    (
      await send(
        "write",
        `mutation { acceptFact(${my}, id: "${myFact.id}", author: "someone else") { author } }`,
      )
    ).data.acceptFact.author,
  ).toBe("a write");
});

test("keys cover exports, uploads, metrics and subscriptions, but not health", async () => {
  const path = (route, { corpus }) =>
    `/${route}${route.includes("?") ? "&" : "?"}corpus=${encodeURIComponent(corpus)}`;
  const upload = (scope) =>
    http(path("upload?name=a.txt", mine), as(scope), { method: "POST", body: "Hello." });
  const responses = [
    [200, http(path("export", mine), as("read"))],
    [403, http(path("export", theirs), as("read"))],
    [401, http(path("export", mine))],
    [403, upload("read")],
    [202, upload("write")],
    [401, http("/metrics")],
    [403, http("/metrics", as("read"))],
    [200, http("/healthz")],
    [200, http("/readyz")],
  ];
  for (const [status, response] of responses) expect((await response).status).toBe(status);
  expect(await (await http("/metrics", { authorization: "Bearer all" })).text()).toMatch(
    /spangraph_neo4j_up 1/,
  );

  const events = (query, headers) =>
    createClient({ url: api.url, headers, retryAttempts: 0 }).iterate({ query }).next();
  const watch = `subscription { job(id: "${theirJob}") { state } }`;
  await expect(events(watch, {})).rejects.toThrow(/401/);
  expect((await events(watch, as("read"))).value.errors[0].extensions).toEqual({ code: "JOB_NOT_FOUND" });
  expect((await events(`mutation { deleteCorpus(${my}) }`, as("admin"))).value.errors[0].message).toMatch(
    /Only a subscription/,
  );
  expect(lines).toContainEqual(expect.objectContaining({ route: "/export", status: 200, key: "a read" }));
  expect(JSON.stringify(lines)).not.toContain("sg_");
});

test("only the origins that are allowed get an answer", async () => {
  const preflight = (origin) =>
    http("/graphql", { origin, "access-control-request-method": "POST" }, { method: "OPTIONS" });
  expect((await preflight("http://localhost:5173")).headers.get("access-control-allow-origin")).toBe(
    "http://localhost:5173",
  );
  for (const origin of ["http://localhost:5174", "null"]) expect((await preflight(origin)).status).toBe(403);
  expect((await http("/export?corpus=a", { ...as("read"), "sec-fetch-site": "cross-site" })).status).toBe(
    403,
  );
});

test("a full queue refuses more, and a revoked key stops working", async () => {
  const documents = Array(2001).fill({ text: "a" });
  const { errors } = await send(
    "write",
    "mutation ($input: IngestCorpusInput!) { ingestCorpus(input: $input) { id } }",
    { input: { corpus: mine.corpus, documents } },
  );
  expect(errors[0].extensions.code).toBe("QUEUE_FULL");
  await revokeKey(database, "a write");
  await expect
    .poll(async () => (await send("write", "{ model { name } }")).errors?.[0].extensions.code, {
      timeout: 10_000,
    })
    .toBe("UNAUTHENTICATED");
});
