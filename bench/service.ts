import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { DocumentInput } from "../src/documents/DocumentInput.ts";
import { sentenceSpans } from "../src/documents/sentences.ts";
import type { Extractor } from "../src/index.ts";
import type { Device } from "../src/tensor/session.ts";
import { extractAll, warmExtractor } from "./extraction.ts";
import { median, percentile, timed, whole } from "./measures.ts";
import { type Client, peakMegabytes, withServer } from "./server.ts";

const PROBES = {
  job: "query ($id: ID!) { job(id: $id) { state } }",
  search: '{ entities(corpus: "bench", search: "univ", first: 10) { nodes { name type } } }',
  facts:
    '{ facts(corpus: "bench", first: 10) { nodes { subject { name } relation object { name } evidence(first: 2) { nodes { quote { text } } } } } }',
  extract: '{ extract(text: "Marie Curie was born in Warsaw.") { facts { relation } } }',
};
const EXTRACT =
  "query ($text: String!) { extract(text: $text) { facts { subject { text } relation object { text } confidence } } }";
/** Timed, after as many again. */
const SENTENCES = 500;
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
      await sleep(500);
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
  for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage;) {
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

/** The time that GraphQL adds to one sentence: calls through it and straight to an extractor take turns. */
async function timeOneSentence(ask: Client, extractor: Extractor, texts: readonly string[]): Promise<void> {
  const all = texts.flatMap((text) =>
    sentenceSpans(text.slice(0, 2000)).map(({ start, end }) => text.slice(start, end)),
  );
  const [bare, served]: [number[], number[]] = [[], []];
  for (let index = 0; index < 2 * SENTENCES; index++) {
    const text = all[index % all.length]!;
    bare.push(1000 * (await timed(() => extractor.extract(text))).seconds);
    served.push(1000 * (await timed(() => ask(EXTRACT, { text }))).seconds);
  }
  const [alone, through] = [bare, served].map((samples) => median(samples.slice(SENTENCES)).toFixed(1));
  console.log(`One sentence: median ${alone} ms through the library, and ${through} ms through GraphQL`);
}

/** `spangraph serve` with a new local Neo4j, all on this machine's cores, used only through GraphQL. */
export async function benchService(documents: readonly DocumentInput[], device: Device): Promise<void> {
  await withServer({ device, showsDisk: true }, async ({ ask, pid }) => {
    const texts = documents.map(({ text }) => text!);
    const extractor = await warmExtractor(device);
    await timeOneSentence(ask, extractor, texts);
    const alone = await timed(async () =>
      (await extractAll(extractor, texts)).reduce((total, { tokens }) => total + tokens, 0),
    );
    await extractor.close();

    const { result, seconds } = await timed(() => ingest(ask, documents));
    console.log(
      `Ingested ${result.job.ingested} documents in ${whole(seconds)} s: ${whole(alone.result / seconds)} tokens/s, which is ${(alone.seconds / seconds).toFixed(2)}× the ${whole(alone.result / alone.seconds)} of extraction alone`,
    );
    for (const [name, samples] of result.latencies) {
      const [middle, high, worst] = [0.5, 0.95, 1].map((share) => whole(percentile(samples, share)));
      console.log(
        `  ${name} meanwhile: median ${middle} ms, p95 ${high} ms, worst ${worst} ms (${samples.length} calls)`,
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
