import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, inject, onTestFinished, test } from "vitest";
import { newQueue } from "../support/queue.ts";
import { statedDocument } from "../support/statedDocument.ts";

test("an agent can search, and read facts with their evidence, in its corpora only", async () => {
  const [{ corpus, ingest }, other] = [newQueue(), newQueue()];
  const document = statedDocument("a", [["Ada Lim", "VISITED", "Rome"]]);
  await Promise.all([ingest(document), other.ingest(document)]);
  const client = new Client({ name: "test", version: "1" });
  const env = { ...process.env, NEO4J_URI: "", SPANGRAPH_HOME: inject("home") };
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: ["dist/cli/main.js", "mcp", "--corpus", corpus],
      env,
    }),
  );
  onTestFinished(() => client.close());
  const call = async (name, args) =>
    JSON.parse((await client.callTool({ name, arguments: { corpus, ...args } })).content[0].text);

  expect((await client.listTools()).tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
  expect((await call("list_corpora")).items.map(({ name }) => name)).toEqual([corpus]);
  const [ada] = (await call("search_entities", { search: "ada" })).items;
  const [fact] = (await call("get_facts", { entityId: ada.id })).items;
  expect(fact).toMatchObject({
    relation: "VISITED",
    bestEvidence: { quote: "🎉 Ada Lim VISITED Rome.", documentId: "a" },
  });
  expect((await call("get_evidence", { factId: fact.id })).items).toEqual([fact.bestEvidence]);
  expect(await call("find_path", { fromId: ada.id, toId: fact.object.id })).toEqual([fact]);
  expect((await call("search_passages", { search: "rome" })).items).toMatchObject([
    { documentId: "a", start: 0 },
  ]);
  expect(
    await client.callTool({ name: "search_entities", arguments: { corpus: other.corpus, search: "ada" } }),
  ).toMatchObject({ isError: true });
});
