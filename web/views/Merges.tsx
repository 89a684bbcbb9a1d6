import { annotate } from "../annotate.ts";
import { useAction, useQuery } from "../api.ts";
import { type Corpus, counted, ENTITY, type Entity, PAGE_INFO, type Page, spoken } from "../data.ts";
import { Named } from "../parts/Labels.tsx";
import { Empty, Failure, Loaded, Pager } from "../parts/States.tsx";
import { href, useRoute } from "../route.ts";

export function Merges({ corpus: { name: corpus } }: { corpus: Corpus }) {
  const { run, isBusy, error } = useAction();
  const result = useQuery<{ suggestedMerges: Page<{ entity: Entity; into: Entity; reason: string }> }>(
    `query ($corpus: String!, $after: String) { suggestedMerges(corpus: $corpus, after: $after) { nodes { entity { ${ENTITY} } into { ${ENTITY} } reason } ${PAGE_INFO} } }`,
    { corpus, after: useRoute().parameters.after },
  );
  const cell = (entity: Entity) => (
    <td>
      <a href={href("explore", { corpus, entities: entity.id })}>
        <Named entity={entity} />
      </a>
      <div className="muted">
        {entity.type}, {counted(entity.mentionCount, "mention")}
      </div>
    </td>
  );
  return (
    <div className="page">
      <h1>Suggested merges</h1>
      <p className="muted">
        These may be one thing. Your answer also holds for later documents, and can be undone.
      </p>
      <Failure error={error} />
      <Loaded result={result}>
        {({ suggestedMerges: page }) => (
          <>
            {page.nodes.length === 0 && <Empty title="No suggestions" />}
            <table>
              <tbody>
                {page.nodes.map(({ entity, into, reason }) => {
                  const answer = (mutation: string) => () =>
                    run(() => annotate(corpus, mutation, { id: entity.id, into: into.id }));
                  return (
                    <tr key={entity.id + into.id}>
                      {cell(entity)}
                      {cell(into)}
                      <td className="muted">{spoken(reason)}</td>
                      <td className="end">
                        <button type="button" disabled={isBusy} onClick={answer("mergeEntities")}>
                          Merge
                        </button>{" "}
                        <button type="button" disabled={isBusy} onClick={answer("refuseMerge")}>
                          Keep apart
                        </button>
                      </td>
                    </tr>
                  );
                })}
              </tbody>
            </table>
            <Pager page={page} />
          </>
        )}
      </Loaded>
    </div>
  );
}
