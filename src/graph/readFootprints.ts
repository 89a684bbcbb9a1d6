import type { Tally } from "../resolution/blocks.ts";
import type { Transaction } from "./Database.ts";
import type { StoredEvidence } from "./projectDocument.ts";
import type { NameUses } from "./updateEntities.ts";

/** What a stored document now adds to the graph, with the element id of each part. */
export interface Footprint {
  uid: string;
  /** Of the document, its extraction and its chunks. */
  elements: string[];
  tallies: [string, Tally][];
  links: { element: string; key: string }[];
  evidence: (Pick<StoredEvidence, "fact" | "rank"> & { element: string })[];
}

/** Equal for equal links of one document: the offsets settle the chunk and the names. */
export const linkKey = (
  entity: string,
  via: string | null,
  starts: number[],
  ends: number[],
  confidences: number[],
) => `${entity} ${via} ${starts} ${ends} ${confidences}`;

type LinkRow = [element: string, ...Parameters<typeof linkKey>];

/** What the entities need to know of some links that are about to go. */
export function readLinks(transaction: Transaction, elements: readonly string[]): Promise<NameUses[]> {
  return transaction.forEach(
    elements,
    `MATCH (e)-[m]->() WHERE elementId(m) = row
     RETURN {id: e.id, key: {name: e.key, type: e.type, scope: e.scope}} AS entity, {names: m.names} AS mentions`,
  );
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
  const contents = await transaction.forEach<{ links: LinkRow[]; evidence: [string, string, string][] }>(
    documents.flatMap(({ chunks }) => chunks),
    `MATCH (c) WHERE elementId(c) = row
     RETURN [(c)<-[m:FROM_CHUNK]-(e) | [elementId(m), e.id, m.via, m.starts, m.ends, m.confidences]] AS links,
            [(c)<-[:QUOTES]-(e) | [elementId(e), e.fact, e.rank]] AS evidence`,
  );
  const byChunk = contents.values();
  return documents.map(({ uid, own, chunks, tallies }) => {
    const held = chunks.map(() => byChunk.next().value!);
    return {
      uid,
      elements: [...chunks, ...own],
      tallies: JSON.parse(tallies),
      links: held.flatMap(({ links }) =>
        links.map(([element, ...parts]) => ({ element, key: linkKey(...parts) })),
      ),
      evidence: held.flatMap(({ evidence }) =>
        evidence.map(([element, fact, rank]) => ({ element, fact, rank })),
      ),
    };
  });
}
