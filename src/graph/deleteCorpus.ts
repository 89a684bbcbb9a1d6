import { lockCorpus } from "./corpora.ts";
import type { Database } from "./Database.ts";
import { corpusTerm } from "./updateEntities.ts";

const ranked = (label: string, node = "n") =>
  `MATCH (${node}:${label}) WHERE ${node}.corpus = $name AND ${node}.rank > ''`;
const ofJobs = (label: string, condition = "") =>
  `${ranked("__Job__", "j")} WITH j MATCH (n:${label}) WHERE n.job = j.id ${condition}`;
const DOCUMENTS =
  "MATCH (d:Document) USING INDEX d:Document(corpus, id) WHERE d.corpus = $name AND d.id > '' WITH d LIMIT 500";

/** Each finds some of a corpus's nodes, as `n`. What is found through a node comes before it. */
const PARTS = [
  ofJobs("__Task__", "AND n.lease >= '' AND n.generation >= 0"),
  ofJobs("__Parked__"),
  ofJobs("__JobError__", "AND n.rank > ''"),
  ofJobs("__Change__", "AND n.rank > ''"),
  ranked("__Job__"),
  ranked("__Fact__"),
  ranked("__Entity__"),
  `${DOCUMENTS} CALL (d) {
     MATCH (d)<-[:FROM_DOCUMENT]-()<-[:QUOTES]-(n) RETURN n
     UNION ALL MATCH (d)<-[:FROM_DOCUMENT]-(n) RETURN n
     UNION ALL MATCH (n:__Extraction__ {document: d.uid}) RETURN n
     UNION ALL RETURN d AS n
   }`,
  "MATCH (n:__Name__) WHERE n.id STARTS WITH $prefix",
  "MATCH (n:__Review__) WHERE n.id STARTS WITH $prefix",
  "MATCH (n:__ModelPart__) WHERE n.id STARTS WITH $prefix",
  ranked("__Model__"),
  ranked("__Annotation__"),
];
const NODES_PER_TRANSACTION = 5000;

/** Deletes a corpus in many transactions. Once begun, any worker finishes it. Returns whether there was one. */
export async function deleteCorpus(database: Database, name: string): Promise<boolean> {
  const parameters = { name, prefix: corpusTerm(name) };
  const begun = await database.write((transaction) =>
    transaction.run(
      // The queue's lock waits for any job that is being stored.
      `OPTIONAL MATCH (q:__Queue__ {corpus: $name}) SET q.generation = q.generation + 1
       WITH 1 AS locked MATCH (c:__Corpus__ {name: $name}) SET c.isDeleting = true RETURN 1`,
      parameters,
    ),
  );
  const whileDeleting = (cypher: string) =>
    database.write(async (transaction) => {
      // Another worker may have finished, and the name may be in use again.
      if (!(await lockCorpus(transaction, name))?.isDeleting) return 0;
      const rows = await transaction.run<{ element: string }>(
        `${cypher} RETURN elementId(n) AS element LIMIT ${NODES_PER_TRANSACTION}`,
        parameters,
      );
      await transaction.forEach(rows, "MATCH (n) WHERE elementId(n) = row.element DETACH DELETE n");
      return rows.length;
    });
  for (const part of PARTS) while ((await whileDeleting(part)) > 0);
  await whileDeleting("MATCH (n:__Queue__ {corpus: $name})");
  await whileDeleting("MATCH (n:__Corpus__ {name: $name})");
  return begun.length > 0;
}
