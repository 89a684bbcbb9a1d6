import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as entityDrafts from "../../src/curation/entityDrafts.ts";
import { judgeFact } from "../../src/curation/passageDrafts.ts";
import { dump } from "../../src/exchange/dump.ts";
import { restore } from "../../src/exchange/restore.ts";
import { annotate, undoAnnotation } from "../../src/graph/annotate.ts";
import { configureCorpus } from "../../src/graph/configureCorpus.ts";
import { deleteCorpus } from "../../src/graph/deleteCorpus.ts";
import { database, snapshot } from "../support/database.ts";
import { newQueue } from "../support/queue.ts";
import { statedDocument } from "../support/statedDocument.ts";

// The names set off every rule that looks across documents: middle names, acronyms and a stray type.
const person = fc.constantFrom(
  "Marie Curie",
  "marie curie",
  "Marie S. Curie",
  "Marie Anne Curie",
  "Pierre Curie",
  "Curie",
);
const company = fc.constantFrom("ACS", "American Chemical Society", "American Cancer Society", "Paris");
const confidence = fc.constantFrom(0.3, 0.6, 0.6, 0.95);
const statement = fc.oneof(
  fc.tuple(person, fc.constant("VISITED"), fc.constantFrom("Paris", "PARIS", "Łódź", "ACS"), confidence),
  fc.tuple(person, fc.constant("SPOUSE"), person, confidence),
  fc.tuple(person, fc.constant("FOUNDED"), company, confidence),
  fc.tuple(company, fc.constant("BASED_IN"), fc.constant("Paris"), confidence),
);
const documentId = fc.constantFrom("a", "b", "c", "d");
const document = fc
  .tuple(documentId, fc.array(statement, { minLength: 1, maxLength: 5, size: "max" }))
  .map(([id, statements]) =>
    // The confidences go in the title, because one text always gives one extraction.
    statedDocument(id, statements, { title: statements.map((each) => each[3]).join() }),
  );
const sending = fc.record({ send: fc.array(document, { minLength: 1, maxLength: 3 }) });
const removing = fc.record({ remove: documentId });
const steps = (...kinds) => fc.array(fc.oneof(...kinds), { minLength: 8, maxLength: 16 });

test("any order, batching, repetition, replacement and deletion gives the graph of a fresh ingest", async () => {
  async function check(all) {
    const queue = newQueue();
    const [remaining, jobs, claims] = [new Map(), [await queue.send()], []];
    for (const { send, remove, claim, complete } of all) {
      if (send) {
        jobs.push(await queue.send(...send));
        for (const each of send) remaining.set(each.id, each);
      } else if (remove) {
        expect(await queue.remove(remove)).toBe(remaining.delete(remove));
      } else if (claim) {
        claims.push(await queue.claim(claim));
      } else {
        await queue.complete(claims[complete % claims.length]);
      }
    }
    await queue.drain();
    await Promise.all(claims.map(queue.complete));
    for (const id of jobs) expect(await queue.job(id)).toMatchObject({ state: "SUCCEEDED" });
    const incremental = await snapshot(queue.corpus);

    for (const id of remaining.keys()) await queue.remove(id);
    expect(await snapshot(queue.corpus)).toEqual([]);
    await queue.ingest(...remaining.values());
    expect(incremental).toEqual(await snapshot(queue.corpus));
  }
  const [claiming, completing] = [
    fc.record({ claim: fc.integer({ min: 1, max: 3 }) }),
    fc.record({ complete: fc.nat() }),
  ];
  await fc.assert(
    fc.asyncProperty(steps(sending, sending, removing, claiming, claiming, completing, completing), check),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 20), endOnFailure: true },
  );
});

test("so do any annotations and undos among them: the graph is that of its restored dump", async () => {
  async function check(all) {
    const { corpus, ingest, remove: removeDocument } = newQueue();
    await ingest();
    const made = [];
    const listed = async (label) =>
      (
        await database.read(
          `MATCH (n:${label} {corpus: $corpus}) RETURN n {.*, scope: n.scope} AS item ORDER BY n.name, n.type, n.relation, n.confidence`,
          { corpus },
        )
      ).map(({ item }) => item);
    for (const { send, remove, edit, picks } of all) {
      if (send) await ingest(...send);
      if (remove) await removeDocument(remove);
      if (!edit) continue;
      const pick = (items, which = 0) => items[picks[which] % items.length];
      const [entities, facts] = [await listed("__Entity__"), await listed("__Fact__")];
      if (edit === "threshold")
        await configureCorpus(database, corpus, () => ({ threshold: pick([0.2, 0.5, 0.9]) }));
      if (edit === "undo" && made.length > 0) await undoAnnotation(database, corpus, pick(made).id);
      const drafts = {
        merge: () => entityDrafts.merge(pick(entities), pick(entities, 1)),
        rename: () => entityDrafts.rename(pick(entities), "Renamed"),
        retype: (_, rules) => entityDrafts.retype(pick(entities), pick(["Place", "Organization"], 1), rules),
        split: (cypher) =>
          entityDrafts.split(
            cypher,
            pick(entities),
            picks[1] % 2 ? { documents: ["a", "c"] } : { aliases: pick(entities).aliases.slice(0, 1) },
          ),
        accept: (cypher, rules) => judgeFact(cypher, rules, pick(facts).id, "ACCEPT"),
        reject: (cypher, rules) => judgeFact(cypher, rules, pick(facts).id, "REJECT"),
      };
      if (!drafts[edit] || facts.length === 0) continue;
      await annotate(database, corpus, pick(["Ann", "Ben"], 1), async (...args) => [
        await drafts[edit](...args),
      ]).then(
        (stored) => made.push(...stored),
        (error) => expect(error.code).toMatch(/^(SAME_|SPLIT_INVALID)/),
      );
    }
    const incremental = await snapshot(corpus);
    let text = "";
    for await (const part of dump(database, corpus)) text += part;
    await deleteCorpus(database, corpus);
    expect(await snapshot(corpus)).toEqual([]);
    await restore(database, text.split("\n"), "dump");
    expect(incremental).toEqual(await snapshot(corpus));
  }
  const edit = fc.constantFrom(
    "merge",
    "rename",
    "retype",
    "split",
    "split",
    "accept",
    "reject",
    "undo",
    "undo",
    "threshold",
  );
  const editing = fc.record({ edit, picks: fc.tuple(fc.nat(50), fc.nat(50)) });
  await fc.assert(
    fc.asyncProperty(steps(sending, sending, removing, editing, editing, editing, editing), check),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 20), endOnFailure: true },
  );
});
