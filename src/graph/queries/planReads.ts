import type { Database } from "../Database.ts";
import { readJobs } from "../jobs.ts";
import { factsOfCorpus, factsOfEntity } from "./facts.ts";
import { countItems, type Listing, readPages } from "./Listing.ts";
import { entitiesOfCorpus, evidenceOfFact } from "./listings.ts";
import { entitiesMatching } from "./search.ts";

/** Neo4j takes a few hundred milliseconds to plan a statement. This has it plan the usual reads ahead of use. */
export async function planReads(database: Database): Promise<void> {
  await readJobs(database, [""]);
  const usual: Listing<unknown>[] = [
    await factsOfCorpus(database, "", {}),
    factsOfEntity(["subject", "object"], {}),
    evidenceOfFact(""),
    await entitiesMatching(database, "", "a", null),
    entitiesOfCorpus(null),
  ];
  for (const listing of usual) {
    await readPages(database, listing, [""], 1);
    await countItems(database, listing, [""]);
  }
}
