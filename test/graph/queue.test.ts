import { expect, test } from "vitest";
import { cancelJob, retryJob } from "../../src/graph/controlJobs.ts";
import { releaseExpired, releaseLease, renewLeases } from "../../src/graph/leases.ts";
import { GRAPH_FORMAT, migrate } from "../../src/graph/migrations.ts";
import { failTask } from "../../src/graph/tasks.ts";
import { admitDocuments } from "../../src/jobs/admitDocuments.ts";
import { database, snapshot } from "../support/database.ts";
import { newQueue } from "../support/queue.ts";
import { statedDocument } from "../support/statedDocument.ts";

const visit = (id, place = "Paris") => statedDocument(id, [["Marie Curie", "VISITED", place]]);

test("a job is queued, then running, then succeeded", async () => {
  const queue = newQueue();
  const id = await queue.send(visit("a"));
  expect(await queue.job(id)).toMatchObject({ state: "QUEUED", total: 1, ingested: 0 });
  const tasks = await queue.claim();
  expect(await queue.job(id)).toMatchObject({ state: "RUNNING" });
  await queue.complete(tasks);
  expect(await queue.job(id)).toMatchObject({ state: "SUCCEEDED", ingested: 1 });
});

test("a document that is already there is read again only by another version of the model", async () => {
  const queue = newQueue();
  await queue.ingest(visit("a"));
  expect(await queue.ingest(visit("a"), visit("b"))).toMatchObject({ unchanged: 1, ingested: 1 });
  queue.model.version = "fixture@2";
  expect(await queue.ingest(visit("a"))).toMatchObject({ unchanged: 0, ingested: 1 });
});

test("sending the stored version again cancels a different one that is still being read", async () => {
  const queue = newQueue();
  await queue.ingest(visit("a"));
  const before = await snapshot(queue.corpus);
  const overtaken = await queue.send(visit("a", "Rome"));
  const slow = await queue.claim();
  await queue.ingest(visit("a"));
  await queue.complete(slow);
  expect(await snapshot(queue.corpus)).toEqual(before);
  expect(await queue.job(overtaken)).toMatchObject({ state: "SUCCEEDED", superseded: 1 });
});

test("deleting a document cancels its pending work", async () => {
  const queue = newQueue();
  await queue.send(visit("a"));
  const tasks = await queue.claim();
  expect(await queue.remove("a")).toBe(true);
  await queue.complete(tasks);
  expect(await snapshot(queue.corpus)).toEqual([]);
});

test("a leased task goes to one worker, and to another once it is handed back", async () => {
  const queue = newQueue();
  const id = await queue.send(visit("a"));
  const claims = (await Promise.all([queue.claim(), queue.claim(), queue.claim()])).filter(
    (claim) => claim?.tasks.length,
  );
  expect(claims).toHaveLength(1);
  await releaseLease(database, claims[0].lease);
  const next = await queue.claim();
  expect(next.tasks).toEqual(claims[0].tasks);
  await Promise.all([queue.complete(next), queue.complete(next)]);
  expect(await queue.job(id)).toMatchObject({ ingested: 1 });
});

const expire = ({ lease }) =>
  database.write((transaction) => transaction.run("MATCH (l:__Lease__ {id: $id}) SET l.until = 0", lease));

test("a worker whose lease ran out can neither renew it nor write", async () => {
  const queue = newQueue();
  const id = await queue.send(visit("a"));
  const late = await queue.claim();
  await expire(late);
  expect(await renewLeases(database, [late.lease])).toEqual(new Set());
  await queue.complete(late);
  expect(await snapshot(queue.corpus)).toEqual([]);
  await releaseExpired(database);
  await queue.drain();
  expect(await queue.job(id)).toMatchObject({ state: "SUCCEEDED", ingested: 1 });
});

test("a document that kills every worker fails alone", async () => {
  const queue = newQueue();
  const id = await queue.send(visit("fatal"), visit("fine"));
  for (let claim = await queue.claim(); claim; claim = await queue.claim()) {
    await (claim.tasks.some(({ content }) => content.includes("fatal"))
      ? expire(claim)
      : queue.complete(claim));
    await releaseExpired(database);
  }
  expect(await queue.job(id)).toMatchObject({ state: "SUCCEEDED", ingested: 1, failed: 1 });
});

test("a cancelled job writes no more, and a retry brings back nothing that was since replaced or deleted", async () => {
  const queue = newQueue();
  const id = await queue.send(visit("a"), visit("b"), visit("c"), visit("d"));
  await queue.complete(await queue.claim(1));
  const running = await queue.claim();
  const job = await cancelJob(database, await queue.job(id));
  await queue.complete(running);
  expect(await queue.job(id)).toMatchObject({ state: "CANCELLED", ingested: 1, cancelled: 3 });

  await queue.remove("b");
  await queue.ingest(visit("c", "Rome"));
  await retryJob(database, job);
  await queue.drain();
  expect(await queue.job(id)).toMatchObject({ state: "SUCCEEDED", ingested: 2, superseded: 2, cancelled: 0 });
  await expect(retryJob(database, job)).rejects.toMatchObject({ code: "NOTHING_TO_RETRY" });
});

test.each(["complete", "fail"])(
  "names that a job's first write joins are joined by its end, if the rest %s",
  async (end) => {
    const queue = newQueue();
    const based = (id, name) => statedDocument(id, [[name, "BASED_IN", "Paris"]]);
    const names = async () =>
      (
        await database.read("MATCH (e:Organization {corpus: $corpus}) RETURN e.name AS name", {
          corpus: queue.corpus,
        })
      ).map(({ name }) => name);
    await queue.ingest(based("bare", "ACS"));
    const defining = statedDocument("full", [
      ["American Chemical Society", "BASED_IN", "Paris"],
      ["ACS", "BASED_IN", "Paris"],
    ]);
    const id = await queue.send(defining, visit("last"));
    await queue.complete(await queue.claim(1));
    expect(await names()).toContain("ACS");

    const last = await queue.claim();
    if (end === "complete") await queue.complete(last);
    else {
      await failTask(database, last.lease, last.tasks[0].id, { code: "EXTRACTION_FAILED", message: "No." });
      expect(await queue.job(id)).toMatchObject({ state: "RUNNING" });
      await queue.tidy();
    }
    expect(await queue.job(id)).toMatchObject({ state: "SUCCEEDED" });
    expect(await names()).toEqual(["American Chemical Society"]);
  },
);

test("a small job is not stuck behind a large one", async () => {
  const queue = newQueue();
  const large = await queue.send(visit("a"), visit("b"), visit("c"), visit("d"));
  const small = await queue.send(visit("e"));
  const served = [await queue.claim(1), await queue.claim(1)];
  expect(served.map(({ lease }) => lease.job)).toEqual([large, small]);
});

test("a failed replacement keeps the earlier version, and a job fails only if all its documents do", async () => {
  const queue = newQueue();
  await queue.ingest(visit("a"));
  const before = await snapshot(queue.corpus);
  const id = await queue.send(visit("a", "Rome"));
  const { lease, tasks } = await queue.claim();
  await failTask(database, lease, tasks[0].id, { code: "EXTRACTION_FAILED", message: "No." });
  expect(await queue.job(id)).toMatchObject({ state: "FAILED", failed: 1 });
  expect(await snapshot(queue.corpus)).toEqual(before);
  expect(await queue.ingest({ id: "blank", text: " " }, visit("b"))).toMatchObject({
    state: "SUCCEEDED",
    failed: 1,
    ingested: 1,
  });
  expect(await queue.ingest()).toMatchObject({ state: "SUCCEEDED", total: 0 });
});

test("a document too long for one transaction is refused before it is queued", () => {
  expect(admitDocuments([{ id: "a", text: "x".repeat(12_000_001) }]).refused).toMatchObject([
    { documentId: "a", code: "TEXT_TOO_LONG" },
  ]);
});

test("concurrent ingests into a new corpus all succeed", async () => {
  const queue = newQueue();
  const ids = await Promise.all(Array.from({ length: 8 }, (_, index) => queue.send(visit(`d${index}`))));
  await Promise.all([queue.drain(), queue.drain(), queue.drain()]);
  for (const id of ids) expect(await queue.job(id)).toMatchObject({ state: "SUCCEEDED", ingested: 1 });
  const counts = await database.read(
    "MATCH (:Person {corpus: $corpus})-[r:VISITED]->() RETURN r.evidenceCount AS count",
    { corpus: queue.corpus },
  );
  expect(counts).toEqual([{ count: 8 }]);
});

test("migrations can be repeated, and a graph from a later release is refused", async () => {
  const stamp = (format) =>
    database.write((transaction) =>
      transaction.run("MATCH (s:__Spangraph__) SET s.format = toInteger($format)", { format }),
    );
  await stamp(GRAPH_FORMAT + 1);
  await expect(migrate(database)).rejects.toMatchObject({ code: "GRAPH_TOO_NEW" });
  await stamp(0);
  await migrate(database);
  expect(await database.read("MATCH (s:__Spangraph__) RETURN s.format AS format")).toEqual([
    { format: GRAPH_FORMAT },
  ]);
});
