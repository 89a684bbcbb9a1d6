import { useMemo, useRef } from "react";
import { useQuery } from "../api.ts";
import { type Corpus, ENTITY, type Entity, FACT, type Fact, type Page, percent } from "../data.ts";
import { Canvas } from "../parts/Canvas.tsx";
import { EntitySearch } from "../parts/EntitySearch.tsx";
import { EntityInspector, FactInspector, FactList } from "../parts/Inspectors.tsx";
import { Choice, Named } from "../parts/Labels.tsx";
import { Empty, Failure, Loading } from "../parts/States.tsx";
import { href, useRoute } from "../route.ts";

const SUBGRAPH = `entities { ${ENTITY} } facts { ${FACT} }`;
const FILTERS = "corpus: $corpus, relations: $relations, minConfidence: $least";
const FACTS_PER_ENTITY = 24;
const MAX_EXPANDED = 20;

interface Subgraph {
  entities: Entity[];
  facts: Fact[];
}

const distinct = <Item extends { id: string }>(items: Item[]) => [
  ...new Map(items.map((item) => [item.id, item])).values(),
];

/** The neighbourhoods of some entities, or the paths from the first to `to`. */
function useSubgraph(
  corpus: string,
  ids: string[],
  { to, relation, least }: Record<string, string | undefined>,
) {
  const fields = to
    ? [`paths(${FILTERS}, from: $id0, to: ${JSON.stringify(to)}, maxLength: 6, limit: 5) { ${SUBGRAPH} }`]
    : ids.map(
        (_, index) =>
          `n${index}: neighbourhood(${FILTERS}, id: $id${index}, limit: ${FACTS_PER_ENTITY}) { ${SUBGRAPH} }`,
      );
  const variables = {
    corpus,
    relations: relation && [relation],
    least: Number(least ?? 0),
    ...Object.fromEntries(ids.map((id, index) => [`id${index}`, id])),
  };
  const { data, error } = useQuery<Record<string, Subgraph | Subgraph[]>>(
    `query ($corpus: String!, $relations: [String!], $least: Float, ${fields.map((_, index) => `$id${index}: ID!`)}) { ${fields} }`,
    ids.length > 0 ? variables : undefined,
  );
  // The drawing stays while the next one loads.
  const last = useRef(data);
  last.current = data ?? last.current;
  const shown = last.current;
  const graph = useMemo(() => {
    const parts = Object.values(shown ?? {}).flat();
    return (
      shown && {
        entities: distinct(parts.flatMap(({ entities }) => entities)),
        facts: distinct(parts.flatMap(({ facts }) => facts)),
      }
    );
  }, [shown]);
  return { graph, error };
}

export function Explore({ corpus }: { corpus: Corpus }) {
  const { parameters, update } = useRoute();
  const top = useQuery<{ entities: Page<Entity> }>(
    "query ($corpus: String!) { entities(corpus: $corpus, first: 1) { nodes { id } } }",
    { corpus: corpus.name },
  );
  const ids = parameters.entities?.split(",") ?? top.data?.entities.nodes.map(({ id }) => id) ?? [];
  const { graph, error } = useSubgraph(corpus.name, ids, parameters);
  if (corpus.entityCount === 0) {
    return (
      <Empty title="The graph is empty">
        <a href={href("documents", { corpus: corpus.name })}>Add some documents</a> to fill it.
      </Empty>
    );
  }

  const { fact, to, relation = "", least = String(corpus.threshold) } = parameters;
  const selected = parameters.selected ?? (to ? undefined : ids.at(-1));
  const expand = (id: string) =>
    update({
      entities: [...new Set([...ids, id])].slice(-MAX_EXPANDED).join(),
      selected: id,
      fact: undefined,
      to: undefined,
    });
  return (
    <div className="split">
      <section className="stage">
        <div className="row toolbar">
          <EntitySearch
            corpus={corpus.name}
            label="Search entities"
            onPick={({ id }) => update({ entities: id, selected: undefined, fact: undefined, to: undefined })}
          />
          <Choice
            label="All relations"
            options={corpus.factsByRelation}
            value={relation}
            onChange={(value) => update({ relation: value })}
          />
          <label className="row">
            <span className="muted">Confidence from {percent(Number(least))}</span>
            <input
              type="range"
              min={corpus.threshold}
              max={1}
              step={0.05}
              value={least}
              onChange={({ target }) => update({ least: target.value })}
            />
          </label>
        </div>
        <Failure error={error ?? top.error} />
        {graph ? (
          <Canvas
            {...graph}
            selected={fact ?? selected}
            onEntity={(id) => update({ selected: id, fact: undefined })}
            onExpand={expand}
            onFact={(id) => update({ fact: id })}
          />
        ) : (
          !error && <Loading />
        )}
        <div className="row legend">
          {[...new Set(graph?.entities.map(({ type }) => type))].map((type) => (
            <Named key={type} entity={{ name: type, type }} />
          ))}
          <span className="muted grow end">Click for details, and double-click to expand</span>
        </div>
      </section>
      <aside>
        {fact && <FactInspector corpus={corpus} id={fact} />}
        {!fact && selected && (
          <EntityInspector key={selected} corpus={corpus} id={selected} onExpand={expand} />
        )}
        {!fact &&
          !selected &&
          graph &&
          (graph.entities.length > 0 ? (
            <>
              <h2>Shortest paths</h2>
              <FactList facts={graph.facts} />
            </>
          ) : (
            <Empty title="No path">No chain of up to six facts joins the two.</Empty>
          ))}
      </aside>
    </div>
  );
}
