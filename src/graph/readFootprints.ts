import type { Tally } from "../resolution/blocks.ts";
import type { Transaction } from "./Database.ts";
import type { Link, StoredEvidence } from "./projectDocument.ts";

/** What a stored document now adds to the graph, with the element id of each part. */
export interface Footprint {
  uid: string;
  /** Of the document, its extraction and its chunks. */
  elements: string[];
  tallies: [string, Tally][];
  links: (Link & { element: string })[];
  evidence: (Pick<StoredEvidence, "fact" | "rank"> & { element: string })[];
}

export async function readFootprints(
  transaction: Transaction,
  uids: readonly string[],
): Promise<Footprint[]> {
  const documents = await transaction.forEach<{
    uid: string;
    own: string[];
    chunks: string[];
    tallies: string;
  }>(
    uids,
    `MATCH (d:Document {uid: row}) MATCH (x:__Extraction__ {document: row})
     RETURN row AS uid, [elementId(d), elementId(x)] AS own, [(c)-[:FROM_DOCUMENT]->(d) | elementId(c)] AS chunks, x.tallies AS tallies`,
  );
  const contents = await transaction.forEach<Pick<Footprint, "links" | "evidence">>(
    documents.flatMap(({ chunks }) => chunks),
    `MATCH (c) WHERE elementId(c) = row
     RETURN [(c)<-[m:FROM_CHUNK]-(e) | {
              element: elementId(m), chunk: c.uid, entity: {id: e.id, key: {name: e.key, type: e.type, scope: e.scope}},
              mentions: m {.names, .starts, .ends, .confidences, .via}}] AS links,
            [(c)<-[:QUOTES]-(e) | e {.fact, .rank, element: elementId(e)}] AS evidence`,
  );
  const byChunk = contents.values();
  return documents.map(({ uid, own, chunks, tallies }) => {
    const held = chunks.map(() => byChunk.next().value!);
    return {
      uid,
      elements: [...chunks, ...own],
      tallies: JSON.parse(tallies),
      links: held.flatMap(({ links }) => links),
      evidence: held.flatMap(({ evidence }) => evidence),
    };
  });
}
