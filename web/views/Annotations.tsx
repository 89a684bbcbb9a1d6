import { undo } from "../annotate.ts";
import { useAction, useQuery } from "../api.ts";
import { type Corpus, PAGE_INFO, type Page, type Span, spoken } from "../data.ts";
import { Choice } from "../parts/Labels.tsx";
import { Empty, Failure, Loaded, Pager } from "../parts/States.tsx";
import { href, useRoute } from "../route.ts";

const STATES = ["ACTIVE", "OVERRULED", "STALE", "UNDONE"].map((name) => ({ name }));

interface Annotation extends Record<"id" | "kind" | "state" | "author" | "createdAt" | "summary", string> {
  documentId: string | null;
  passages: Span[];
  overruledBy: { author: string } | null;
}

export function Annotations({ corpus: { name: corpus } }: { corpus: Corpus }) {
  const {
    parameters: { state, after },
    update,
  } = useRoute();
  const { run, error } = useAction();
  const result = useQuery<{ annotations: Page<Annotation> }>(
    `query ($corpus: String!, $state: AnnotationState, $after: String) { annotations(corpus: $corpus, state: $state, after: $after) {
       nodes { id kind state author createdAt summary documentId passages { start end } overruledBy { author } } ${PAGE_INFO} } }`,
    { corpus, state, after },
  );
  return (
    <div className="page">
      <div className="row">
        <h1 className="grow">Annotations</h1>
        <Choice
          label="Any state"
          options={STATES}
          value={state ?? ""}
          onChange={(value) => update({ state: value, after: undefined })}
        />
      </div>
      <Failure error={error} />
      <Loaded result={result}>
        {({ annotations }) => (
          <>
            {annotations.nodes.length === 0 && (
              <Empty title="No annotations">
                <a href={href("review", { corpus })}>Review some facts</a>, or mark them in a document.
              </Empty>
            )}
            <table>
              <tbody>
                {annotations.nodes.map(
                  ({ id, kind, summary, documentId, passages, author, createdAt, overruledBy, ...each }) => (
                    <tr key={id}>
                      <td>{spoken(kind)}</td>
                      <td>
                        {documentId ? (
                          <a href={href("read", { corpus, id: documentId, ...passages.at(-1) })}>{summary}</a>
                        ) : (
                          summary
                        )}
                      </td>
                      <td className="muted">
                        {author}, {new Date(createdAt).toLocaleString()}
                      </td>
                      <td>
                        <span className={`badge ${each.state}`}>
                          {spoken(each.state)}
                          {overruledBy && ` by ${overruledBy.author}`}
                        </span>
                      </td>
                      <td className="end">
                        {each.state !== "UNDONE" && (
                          <button type="button" className="plain" onClick={() => run(() => undo(corpus, id))}>
                            Undo
                          </button>
                        )}
                      </td>
                    </tr>
                  ),
                )}
              </tbody>
            </table>
            <Pager page={annotations} />
          </>
        )}
      </Loaded>
    </div>
  );
}
