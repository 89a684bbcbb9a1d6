import { seededRandom } from "../../tensor/random.ts";
import type { Database } from "../Database.ts";
import { indexed, readPages } from "./Listing.ts";
import { type Entity, entitiesOfCorpus } from "./listings.ts";

/** The most mentioned entities that are grouped, and the surest facts that are read for each. */
const BOUNDS = { entities: 3000, facts: 100 };

/** Groups of entities with many facts among them (Louvain), the largest first. Dates and numbers take no part. */
export async function findCommunities(database: Database, corpus: string): Promise<Entity[][]> {
  const [graphology, louvain] = await Promise.all([
    import("graphology"),
    import("graphology-communities-louvain"),
  ]);
  const [page] = await readPages(database, entitiesOfCorpus(null, "n.rank < '1'"), [corpus], BOUNDS.entities);
  const graph = new graphology.default.UndirectedGraph();
  for (const { id } of page!.items) graph.addNode(id);
  const { match, order } = indexed("__Fact__", { subject: "row" }, "n.rank > ''");
  const rows = await database.forEach<{ id: string; objects: string[] }>(
    graph.nodes(),
    `RETURN row AS id, COLLECT { ${match} RETURN n.object ORDER BY ${order} LIMIT ${BOUNDS.facts} } AS objects`,
  );
  for (const { id, objects } of rows)
    for (const object of objects) if (graph.hasNode(object)) graph.mergeEdge(id, object);
  const detect = louvain.default as unknown as typeof louvain.default.default;
  const community = detect(graph, { rng: seededRandom(1) });
  return [...Map.groupBy(page!.items, ({ id }) => community[id]).values()]
    .filter(({ length }) => length > 1)
    .sort((a, b) => b.length - a.length);
}
