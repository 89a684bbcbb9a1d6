import { once } from "node:events";
import { get } from "node:http";
import { getIntrospectionQuery } from "graphql";
import { expect, test } from "vitest";
import { startApi } from "../../src/api/startApi.ts";
import { connect } from "../support/graphql.ts";
import { serve } from "../support/service.ts";

const { ask, send, service, url } = await serve();
const options = { host: "127.0.0.1", port: 0, onError: () => {} };
const nested =
  "facts(first: 100) { nodes { subject { facts(first: 100) { nodes { subject { facts(first: 100) { nodes { id } } } } } } } }";

test.each([
  ["EMPTY_TEXT", '{ extract(text: " ") { model } }'],
  ["MODEL_NOT_FOUND", '{ extract(text: "Hi", model: "../models/default") { model } }'],
  ["MODEL_NOT_FOUND", '{ classifyRelation(text: "a b", subject: "a", object: "b") { model } }'],
  [
    "NOT_A_CLASSIFIER",
    '{ classifyRelation(text: "a b", subject: "a", object: "b", model: "default") { model } }',
  ],
  ["PAGE_SIZE_INVALID", '{ facts(corpus: "a", first: 1001) { totalCount } }'],
  ["PAGE_SIZE_INVALID", '{ facts(corpus: "a", first: -1) { totalCount } }'],
  ["CURSOR_INVALID", '{ facts(corpus: "a", after: "x") { totalCount } }'],
  ["CONFIDENCE_INVALID", '{ facts(corpus: "a", minConfidence: 80) { totalCount } }'],
  ["CORPUS_NAME_INVALID", 'mutation { ingestCorpus(input: {corpus: " ", documents: []}) { id } }'],
  ["QUERY_TOO_COSTLY", `{ entities(corpus: "a") { nodes { ${nested} } } }`],
  [
    "QUERY_TOO_DEEP",
    `{ fact(corpus: "a", id: "a") { ${"evidence(first: 1) { nodes { fact { ".repeat(7)} id ${"} } } ".repeat(7)} } }`,
  ],
  ["TOO_MANY_ALIASES", `{ ${Array.from({ length: 101 }, (_, index) => `a${index}: model { name }`)} }`],
  ["DATE_INVALID", '{ facts(corpus: "a", statedIn: {from: "01/02/2024"}) { totalCount } }'],
  ["GRAPHQL_PARSE_FAILED", `{ ${"model { name } ".repeat(5000)} }`],
  ["BAD_USER_INPUT", "query ($id: ID!) { job(id: $id) { id } }"],
])("%s comes with a code and no stack trace", async (code, query) => {
  expect((await send(query)).errors.map(({ extensions }) => extensions)).toEqual([{ code }]);
});

test("tools can read the schema", async () => {
  expect((await ask(getIntrospectionQuery())).__schema.queryType.name).toBe("Query");
});

test.each([
  ["BAD_REQUEST", "{"],
  ["BODY_TOO_LARGE", " ".repeat(65 * 2 ** 20)],
])("%s is JSON too", async (code, body) => {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
  });
  expect((await response.json()).errors[0].extensions).toEqual({ code });
});

test("a web page can reach the service neither by a form nor under its own domain", async () => {
  expect((await send("{ model { name } }", {}, { "content-type": "text/plain" })).data).toBeUndefined();
  const [response] = await once(get(url, { headers: { host: "example.com" } }), "response");
  expect(response.resume().statusCode).toBe(403);
});

test("an address that others can reach needs a key, and a key is enforced", async () => {
  await expect(startApi(service, { ...options, host: "0.0.0.0" })).rejects.toMatchObject({
    code: "API_KEY_REQUIRED",
  });
  const api = await startApi(service, { ...options, apiKey: "secret" });
  const nameWith = (key) =>
    connect(api.url).send("{ model { name } }", {}, { authorization: `Bearer ${key}` });
  expect((await nameWith("guess")).errors[0].extensions.code).toBe("UNAUTHENTICATED");
  expect(await nameWith("secret")).toEqual({ data: { model: { name: "default" } } });
  await api.close();
});

test("a taken port gets one sentence", async () => {
  const port = Number(new URL(url).port);
  await expect(startApi(service, { ...options, port })).rejects.toMatchObject({
    message: `Port ${port} is taken; stop what uses it, or choose another with --port.`,
  });
});
