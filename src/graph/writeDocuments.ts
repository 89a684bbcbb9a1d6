import { addTally, type Tally, tallyNames } from "../resolution/blocks.ts";
import { documentDoubt } from "../resolution/doubt.ts";
import { readDocument } from "../resolution/readDocument.ts";
import { anchorAnnotations, deleteAnnotations, readAnnotationsOf, saveStates } from "./annotations.ts";
import { type Corpus, type Counts, readRules } from "./corpora.ts";
import { createDocuments, createProvenance } from "./createNodes.ts";
import type { Transaction } from "./Database.ts";
import { outdateKeys } from "./outdated.ts";
import { type Projection, projectDocument } from "./projectDocument.ts";
import { type Footprint, linkKey, readFootprints, readLinks } from "./readFootprints.ts";
import { documentUid, type ExtractedDocument, readStoredDocuments } from "./StoredDocument.ts";
import { updateEntities } from "./updateEntities.ts";
import { type FactChange, updateFacts } from "./updateFacts.ts";
import { updateNames } from "./updateNames.ts";

export interface Write {
  /** Each takes the place of any with its id. */
  documents?: readonly ExtractedDocument[];
  /** By uid, as are `refreshed`. */
  deleted?: readonly string[];
  /** Stored documents to project again. */
  refreshed?: readonly string[];
  /** The job that the write is part of, if it has more to write. */
  ongoingJob?: string;
}

export interface Written {
  /** How many stored documents were replaced or deleted. */
  removed: number;
  /** Other documents are now outdated; see `settle`. */
  hasOutdated: boolean;
  facts: FactChange[];
}

/** Those of `items` whose key is not among those of `others`. */
function without<Item>(items: Item[], keyOf: (item: Item) => string, others: string[]): Item[] {
  const keys = new Set(others);
  return items.filter((item) => !keys.has(keyOf(item)));
}

/** What to take out and put in, for a document that is only projected again and keeps whatever has not changed. */
function difference(had: Footprint, has: Projection) {
  const keys = new Map(
    has.links.map((link) => {
      const { via, starts, ends, confidences } = link.mentions;
      return [link, linkKey(link.entity.id, via, starts, ends, confidences)];
    }),
  );
  return {
    lost: {
      links: without(had.links, ({ key }) => key, [...keys.values()]),
      evidence: without(
        had.evidence,
        ({ rank }) => rank,
        has.evidence.map(({ stored }) => stored.rank),
      ),
    },
    gained: {
      links: without(
        has.links,
        (link) => keys.get(link)!,
        had.links.map(({ key }) => key),
      ),
      evidence: without(
        has.evidence,
        ({ stored }) => stored.rank,
        had.evidence.map(({ rank }) => rank),
      ),
    },
  };
}

const together = <Link, Evidence>(parts: { links: Link[]; evidence: Evidence[] }[]) => ({
  links: parts.flatMap(({ links }) => links),
  evidence: parts.flatMap(({ evidence }) => evidence),
});

async function updateCounts(
  transaction: Transaction,
  corpus: Corpus,
  changes: readonly [string, number][],
): Promise<void> {
  const counts: Counts = JSON.parse(corpus.counts);
  for (const [name, change] of changes) addTally(counts, { [name]: change });
  corpus.counts = JSON.stringify(counts, Object.keys(counts).sort());
  await transaction.run("MATCH (c:__Corpus__ {name: $name}) SET c.counts = $counts", {
    name: corpus.name,
    counts: corpus.counts,
  });
}

/**
 * Writes, deletes and re-projects documents. The work grows with those documents and not with the graph. The
 * transaction must hold the corpus's lock.
 *
 * The order matters for speed. An index seek reads through its transaction's changes to that index, and copies the
 * set of nodes that it has deleted. So everything is read first, and nodes are deleted last, by element id.
 */
export async function writeDocuments(
  transaction: Transaction,
  corpus: Corpus,
  { documents = [], deleted = [], refreshed = [], ongoingJob }: Write,
): Promise<Written> {
  const rules = await readRules(transaction, corpus);
  const all = [...documents, ...(await readStoredDocuments(transaction, refreshed))];
  const uids = all.map(({ id }) => documentUid(corpus.name, id));
  const footprints = await readFootprints(transaction, [...uids, ...deleted]);
  const stored = await readAnnotationsOf(transaction, corpus.sequence > 0 ? [...uids, ...deleted] : []);

  const read = all.map((document, index) => {
    const annotations = anchorAnnotations(
      stored.get(uids[index]!) ?? [],
      document.text,
      index < documents.length,
    );
    const reading = readDocument(document, annotations, rules);
    return { document, annotations, reading, tallies: tallyNames(reading.entities, reading.mentions) };
  });
  const changes = new Map<string, Tally>();
  for (const [sign, sources] of [
    [-1, footprints],
    [1, read],
  ] as const) {
    for (const { tallies } of sources)
      for (const [block, tally] of tallies)
        changes.set(block, addTally(changes.get(block) ?? {}, tally, sign));
  }
  const names = await updateNames(transaction, corpus.name, changes);
  await outdateKeys(transaction, names.moved, ongoingJob);

  const lasting = new Set(refreshed);
  const projections = read.map(({ document, reading }) =>
    projectDocument(document, reading, rules, names.tallies),
  );
  const leaving = footprints.filter(({ uid }) => !lasting.has(uid));
  const differences = footprints
    .filter(({ uid }) => lasting.has(uid))
    .map((footprint) => difference(footprint, projections[uids.indexOf(footprint.uid)]!));
  const lost = together([...leaving, ...differences.map((each) => each.lost)]);
  const gained = together([
    ...projections.slice(0, documents.length),
    ...differences.map((each) => each.gained),
  ]);
  const lostLinks = lost.links.map(({ element }) => element);
  const entities = await updateEntities(
    transaction,
    rules,
    await readLinks(transaction, lostLinks),
    gained.links,
  );
  const facts = await updateFacts(transaction, corpus.name, lost.evidence, gained.evidence);

  const removed = leaving.map(({ elements }) => elements);
  const derived = read.map(({ document, reading, tallies }) => ({
    ...document,
    tallies: JSON.stringify([...tallies]),
    doubt: documentDoubt(reading, rules.ontology),
  }));
  // Frees the unique keys for the new versions.
  await transaction.forEach(
    removed.flat(),
    "MATCH (n) WHERE elementId(n) = row REMOVE n.uid, n.document, n.outdated, n.awaits",
  );
  await createDocuments(transaction, corpus.name, derived.slice(0, documents.length));
  await transaction.forEach(
    derived
      .slice(documents.length)
      .map(({ id, tallies, doubt }) => ({ uid: documentUid(corpus.name, id), tallies, doubt })),
    "MATCH (d:Document {uid: row.uid}) MATCH (x:__Extraction__ {document: row.uid}) SET d.doubt = row.doubt, x.tallies = row.tallies REMOVE d.outdated, d.awaits",
  );
  await createProvenance(transaction, gained);
  await saveStates(transaction, corpus.name, [...stored.values()].flat(), read);
  await deleteAnnotations(
    transaction,
    corpus.name,
    deleted.flatMap((uid) => stored.get(uid) ?? []),
  );
  await updateCounts(transaction, corpus, [
    ["documents", documents.length - removed.length],
    ...entities.changes.map(({ type, change }): [string, number] => [`type ${type}`, change]),
    ...facts.changes.map(({ fact, change }): [string, number] => [`relation ${fact.relation}`, change]),
  ]);

  await transaction.forEach(lostLinks, "MATCH ()-[m]->() WHERE elementId(m) = row DELETE m");
  await transaction.forEach(
    [
      ...lost.evidence.map(({ element }) => element),
      ...removed.flat(),
      ...facts.emptied,
      ...entities.emptied,
      ...names.emptied,
    ],
    "MATCH (n) WHERE elementId(n) = row DETACH DELETE n",
  );
  return {
    removed: removed.length,
    hasOutdated: !ongoingJob && names.moved.length > 0,
    facts: facts.changes,
  };
}
