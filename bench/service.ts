import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { DocumentInput } from "../src/documents/DocumentInput.ts";
import { percentile, timed, whole } from "./measures.ts";
import { type Client, peakMegabytes, withServer } from "./server.ts";

const PROBES = {
  job: "query ($id: ID!) { job(id: $id) { state } }",
  search: '{ entities(corpus: "bench", search: "univ", first: 10) { nodes { name type } } }',
  facts:
    '{ facts(corpus: "bench", first: 10) { nodes { subject { name } relation object { name } evidence(first: 2) { nodes { quote { text } } } } } }',
  extract: '{ extract(text: "Marie Curie was born in Warsaw.") { facts { relation } } }',
};
const ALL_EVIDENCE = `query ($after: String) { facts(corpus: "bench", first: 100, after: $after) {
  pageInfo { hasNextPage endCursor }
  nodes { id evidence(first: 1000) { totalCount nodes { id document { id } quote { ...S } subject { ...S } object { ...S } } } } } }
  fragment S on Span { text start end }`;

/** Ingests through the API, and meanwhile times each probe. */
async function ingest(ask: Client, documents: readonly DocumentInput[]) {
  const mutation = "mutation ($input: IngestCorpusInput!) { ingestCorpus(input: $input) { id } }";
  const { id } = (await ask(mutation, { input: { corpus: "bench", documents } })).ingestCorpus;
  const latencies = new Map(Object.keys(PROBES).map((name) => [name, [] as number[]]));
  for (;;) {
    for (const [name, query] of Object.entries(PROBES)) {
      await sleep(100);
      latencies.get(name)!.push(1000 * (await timed(() => ask(query, { id }))).seconds);
    }
    const { job } = await ask("query ($id: ID!) { job(id: $id) { state ingested unchanged failed } }", {
      id,
    });
    if (job.state !== "QUEUED" && job.state !== "RUNNING") return { job, latencies };
  }
}

/** Checks every span of every piece of evidence against the stored text. Returns the ids that it saw. */
async function checkEvidence(
  ask: Client,
  documents: readonly DocumentInput[],
): Promise<{ facts: string[]; evidence: string[] }> {
  for (const { id, text } of documents) {
    const { document } = await ask('query ($id: ID!) { document(corpus: "bench", id: $id) { text } }', {
      id,
    });
    assert.equal(document.text, text);
  }
  const texts = new Map(documents.map(({ id, text }) => [id, text!]));
  const seen = { facts: [] as string[], evidence: [] as string[] };
  for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage; ) {
    const { facts } = await ask(ALL_EVIDENCE, { after: page.endCursor });
    page = facts.pageInfo;
    for (const fact of facts.nodes) {
      seen.facts.push(fact.id);
      assert.equal(fact.evidence.nodes.length, fact.evidence.totalCount);
      for (const { id, document, quote, subject, object } of fact.evidence.nodes) {
        seen.evidence.push(id);
        for (const { text, start, end } of [quote, subject, object])
          assert.equal(texts.get(document.id)!.slice(start, end), text);
      }
    }
  }
  return seen;
}

/** `spangraph serve` with a new local Neo4j, all on this machine's cores, used only through GraphQL. */
export async function benchService(documents: readonly DocumentInput[]): Promise<void> {
  await withServer({}, async ({ ask, pid }) => {
    const { result, seconds } = await timed(() => ingest(ask, documents));
    const length = documents.reduce((total, { text }) => total + text!.length, 0);
    console.log(
      `Ingested ${result.job.ingested} documents (${result.job.failed} failed) in ${whole(seconds)} s: ${whole(length / seconds)} characters/s`,
    );
    for (const [name, samples] of result.latencies) {
      const [median, high, worst] = [0.5, 0.95, 1].map((share) => whole(percentile(samples, share)));
      console.log(
        `  ${name} meanwhile: median ${median} ms, p95 ${high} ms, worst ${worst} ms (${samples.length} calls)`,
      );
    }
    console.log(`  Node process: ${whole(peakMegabytes(pid))} MB at its peak`);

    assert.equal(result.job.failed, 0);
    const before = await checkEvidence(ask, documents);
    console.log(
      `All ${whole(before.evidence.length)} pieces of evidence, for ${whole(before.facts.length)} facts, match their text.`,
    );
    const again = await timed(() => ingest(ask, documents));
    assert.deepEqual(await checkEvidence(ask, documents), before);
    console.log(
      `Sent again: ${again.result.job.unchanged} unchanged in ${again.seconds.toFixed(1)} s, and the same graph.`,
    );
  });
}
