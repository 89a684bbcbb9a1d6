import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";

/** A client of the API at `url`. */
export function connect(url) {
  async function send(query, variables, headers) {
    const body = JSON.stringify({ query, variables });
    return (
      await fetch(url, { method: "POST", headers: { "content-type": "application/json", ...headers }, body })
    ).json();
  }
  async function ask(query, variables) {
    const { data, errors } = await send(query, variables);
    expect(errors).toBeUndefined();
    return data;
  }
  async function queue(corpus, documents) {
    const mutation = "mutation ($input: IngestCorpusInput!) { ingestCorpus(input: $input) { id } }";
    return (await ask(mutation, { input: { corpus, documents } })).ingestCorpus.id;
  }
  async function awaitJob(id, isDone = ({ state }) => state !== "QUEUED" && state !== "RUNNING") {
    const fields =
      "state total ingested unchanged superseded failed errors { nodes { position documentId code message } }";
    for (;;) {
      const { job } = await ask(`query ($id: ID!) { job(id: $id) { ${fields} } }`, { id });
      if (isDone(job)) return job;
      await sleep(50);
    }
  }
  return {
    send,
    ask,
    queue,
    awaitJob,
    ingest: async (corpus, documents) => awaitJob(await queue(corpus, documents)),
  };
}
