import { execSync } from "node:child_process";
import { createClient } from "graphql-sse";
import { expect, test } from "vitest";
import { lastLine, spangraph } from "../support/command.ts";
import { newCorpus } from "../support/database.ts";
import { labelled, TINY_SET } from "../support/labelled.ts";
import { scratchFolder } from "../support/scratch.ts";
import { serve } from "../support/service.ts";
import { tinyEncoder } from "../support/tinyEncoder.ts";
import { trainTiny } from "../support/trainTiny.ts";

const [PEOPLE, CITIES] = [
  ["Pierre Curie", "Maria Sklodowska", "Ada Lim", "Bo Ek"],
  ["Paris", "Warsaw", "Sceaux", "Oslo", "Lima"],
];
const sentences = (verb, relation) =>
  PEOPLE.flatMap((person) =>
    CITIES.map((city) => labelled(`[${person}:Person] ${verb} [${city}:City].`, [person, relation, city])),
  );
const [lived, left] = [sentences("lived in", "LIVED_IN"), sentences("left", "LEFT")];
const encoder = await tinyEncoder([...TINY_SET, ...lived, ...left].map(({ text }) => text).join(" "));
const { out } = await trainTiny(
  [...TINY_SET, ...lived],
  { width: 32, maxWords: 3 },
  { start: { encoder, network: { width: 32, maxWords: 3 } }, epochs: 4 },
);

process.env.SPANGRAPH_CACHE = scratchFolder();
const { ask, send, awaitJob, ingest, url } = await serve(out);
const corpus = newCorpus();
const mine = `corpus: "${corpus}"`;
const relationsIn = async (text, model) =>
  (
    await ask(
      "query ($text: String!, $model: String) { extract(text: $text, model: $model) { facts { relation } } }",
      { text, model },
    )
  ).extract.facts.map(({ relation }) => relation);
const retrain = async (settings = "") =>
  (await ask(`mutation { retrain(input: {${mine}, ${settings}}) { id } }`)).retrain.id;
const active = async () =>
  (await ask(`{ corpus(name: "${corpus}") { model { version } } }`)).corpus.model.version;
const RESULT =
  "state errors { nodes { message } } training { step losses { loss } isBetter model { version number isActive parent architecture scores { f1 byRelation { relation } } comparedScores { f1 } } }";
const result = async (id) => (await ask(`{ job(id: "${id}") { ${RESULT} } }`)).job;

test("too few annotations gets a message that says what is missing", async () => {
  await ingest(
    corpus,
    [...lived.slice(0, 5), left[0]].map(({ text }, id) => ({ id, text })),
  );
  await ask(
    `mutation { updateCorpus(${mine}, ontology: {extend: true, relations: [{name: "LEFT"}]}) { name } }`,
  );
  expect((await send(`mutation { retrain(input: {${mine}}) { id } }`)).errors[0].message).toBe(
    "Retraining needs 5 annotated passages with 5 accepted or added facts among them, and the corpus has 0 with 0, and no example of LEFT; review some facts, or import annotations.",
  );
});

test("a new relation is learnt, the old ones survive, and the version can be used, rolled back and saved", async () => {
  const files = [
    {
      name: "a",
      content: left
        .slice(1)
        .map((document) => JSON.stringify(document))
        .join("\n"),
    },
  ];
  const { importAnnotations } = await ask(
    `mutation ($files: [DataFileInput!]!) { importAnnotations(${mine}, format: SPANGRAPH, files: $files) { job { id } } }`,
    { files },
  );
  await awaitJob(importAnnotations.job.id);
  const served = await active();

  const id = await retrain();
  const updates = [];
  for await (const { data } of createClient({ url }).iterate({
    query: `subscription { job(id: "${id}") { ${RESULT} } }`,
  }))
    updates.push(data.job);
  const { state, errors, training } = updates.at(-1);
  expect([state, errors.nodes]).toEqual(["SUCCEEDED", []]);
  expect(updates.some((update) => update.state === "RUNNING" && update.training?.step > 0)).toBe(true);
  expect(training.losses.at(-1).loss).toBeLessThan(Math.max(...training.losses.map(({ loss }) => loss)) / 2);
  expect(training).toMatchObject({
    isBetter: true,
    model: { number: 1, isActive: true, parent: served, scores: { f1: 1 }, comparedScores: { f1: 0 } },
  });

  const { version } = training.model;
  expect(await relationsIn(left[0].text, version)).toContain("LEFT");
  for (const { text } of [lived[19], TINY_SET[0]])
    expect(await relationsIn(text, version)).toEqual(expect.arrayContaining(await relationsIn(text)));

  const reextraction = (await ask(`mutation { reextractCorpus(${mine}) { id } }`)).reextractCorpus.id;
  await awaitJob(reextraction);
  expect(
    (await ask(`{ job(id: "${reextraction}") { gainedFacts { nodes { subject relation object } } } }`)).job
      .gainedFacts.nodes,
  ).toContainEqual({ subject: "Pierre Curie", relation: "LEFT", object: "Paris" });

  await ask(`mutation { rollBackModel(${mine}) { name } }`);
  expect(await active()).toBe(served);
  await spangraph(["models", "activate", version, "--corpus", corpus]);
  expect((await spangraph(["models", "list", "--corpus", corpus])).stdout).toContain(`* ${version}`);
  const folder = scratchFolder();
  await spangraph(["models", "save", version, "--corpus", corpus, "--out", folder]);
  expect((await spangraph(["extract", "--model", folder], { input: left[0].text })).stdout).toContain("LEFT");
});

test("a worse model is registered and not activated", async () => {
  const before = await active();
  const { stdout } = await spangraph([
    "retrain",
    "--corpus",
    corpus,
    "--encoder",
    encoder,
    "--architecture",
    "pcnn",
    "--epochs",
    "1",
  ]);
  expect(lastLine(stdout)).toMatch(/-v2@.* is registered, and not active/);
  expect(await active()).toBe(before);
});

test("a retraining can be cancelled while queries go on, and then retried", async () => {
  const id = await retrain("epochs: 20, activate: NEVER");
  await expect.poll(async () => (await result(id)).training?.step, { timeout: 60_000 }).toBeGreaterThan(0);
  expect((await ask(`mutation { cancelJob(id: "${id}") { state } }`)).cancelJob.state).toBe("CANCELLED");
  expect(
    (await ask(`{ corpus(name: "${corpus}") { models { totalCount } } }`)).corpus.models.totalCount,
  ).toBe(2);
  await ask(`mutation { retryJob(id: "${id}") { state } }`);
  await awaitJob(id);
  expect(await result(id)).toMatchObject({
    state: "SUCCEEDED",
    training: { model: { number: 3, isActive: false } },
  });
});

test("a retraining whose process is killed goes on from its checkpoint", async () => {
  const id = await retrain("epochs: 40, activate: NEVER");
  const epoch = async () =>
    (await ask(`{ job(id: "${id}") { training { epoch } } }`)).job.training?.epoch ?? 0;
  await expect.poll(epoch, { timeout: 60_000 }).toBeGreaterThan(5);
  const children = execSync("ps -eww -o pid=,ppid=,args=", { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  process.kill(
    Number(
      children.find(
        ([, parent, , script]) => Number(parent) === process.pid && script?.includes("trainerProcess"),
      )[0],
    ),
    "SIGKILL",
  );
  expect(await awaitJob(id)).toMatchObject({
    state: "FAILED",
    errors: { nodes: [{ code: "TRAINER_DIED" }] },
  });

  await ask(`mutation { retryJob(id: "${id}") { state } }`);
  const epochs = [];
  for await (const { data } of createClient({ url }).iterate({
    query: `subscription { job(id: "${id}") { training { epoch } } }`,
  }))
    epochs.push(data.job.training.epoch);
  expect([Math.min(...epochs) > 4, epochs.at(-1), (await result(id)).state]).toEqual([true, 40, "SUCCEEDED"]);
});
