import { request, useAction, useQuery } from "../api.ts";
import { type Corpus, counted, type Page, percent } from "../data.ts";
import { Jobs } from "../parts/Jobs.tsx";
import { Empty, Failure, Loaded } from "../parts/States.tsx";
import { href } from "../route.ts";

const SCORES = "f1 gold byRelation { relation f1 gold }";
const MODELS = `query ($corpus: String!) { corpus(name: $corpus) { model { version } models { nodes {
  version number isActive createdAt comparedWith data { passages heldOutPassages } scores { ${SCORES} } comparedScores { ${SCORES} } } } } }`;

interface Scores {
  f1: number;
  gold: number;
  byRelation: { relation: string; f1: number; gold: number }[];
}

interface Version {
  version: string;
  number: number;
  isActive: boolean;
  createdAt: string;
  comparedWith: string;
  data: { passages: number; heldOutPassages: number };
  scores: Scores;
  comparedScores: Scores;
}

const Bar = ({ f1 }: { f1: number }) => (
  <td>
    <meter value={f1} /> {percent(f1)}
  </td>
);

function Comparison({ scores, comparedScores, comparedWith }: Version) {
  const before = (relation: string) =>
    comparedScores.byRelation.find((each) => each.relation === relation)?.f1 ?? 0;
  return (
    <table>
      <thead>
        <tr>
          <th>F1 on held-out passages</th>
          <th>This version</th>
          <th>{comparedWith}</th>
          <th>Facts</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th>All</th>
          <Bar f1={scores.f1} />
          <Bar f1={comparedScores.f1} />
          <td>{scores.gold}</td>
        </tr>
        {scores.byRelation.map(({ relation, f1, gold }) => (
          <tr key={relation}>
            <td>
              <code>{relation}</code>
            </td>
            <Bar f1={f1} />
            <Bar f1={before(relation)} />
            <td>{gold}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Models({ corpus: { name: corpus } }: { corpus: Corpus }) {
  const { run, isBusy, error } = useAction();
  const result = useQuery<{ corpus: { model: { version: string }; models: Page<Version> } }>(MODELS, {
    corpus,
  });
  const send = (field: string) => () =>
    run(() => request(`mutation ($corpus: String!) { ${field} { __typename } }`, { corpus }));
  return (
    <div className="page">
      <div className="row">
        <h1 className="grow">Models</h1>
        <button type="button" disabled={isBusy} onClick={send("rollBackModel(corpus: $corpus)")}>
          Roll back
        </button>
        <button type="button" disabled={isBusy} onClick={send("reextractCorpus(corpus: $corpus)")}>
          Re-extract documents
        </button>
        <button
          type="button"
          disabled={isBusy}
          className="primary"
          onClick={send("retrain(input: {corpus: $corpus})")}
        >
          Retrain
        </button>
      </div>
      <Failure error={error} />
      <Loaded result={result}>
        {({ corpus: { model, models } }) => (
          <>
            <p className="muted">
              New documents are read by <code>{model.version}</code>.
            </p>
            <Jobs corpus={corpus} kinds={["RETRAIN", "REEXTRACT"]} />
            {models.nodes.length === 0 && (
              <Empty title="No versions yet">
                <a href={href("review", { corpus })}>Review some facts</a>, and then retrain.
              </Empty>
            )}
            {models.nodes.map((version, index) => (
              <section className="card" key={version.version}>
                <div className="row">
                  <h2>Version {version.number}</h2>
                  <span className="muted grow">
                    {new Date(version.createdAt).toLocaleString()} ·{" "}
                    {counted(version.data.passages, "passage")}, and {version.data.heldOutPassages} held out
                  </span>
                  {version.isActive ? (
                    <span className="badge ACTIVE">active</span>
                  ) : (
                    <button
                      type="button"
                      onClick={send(
                        `activateModel(corpus: $corpus, version: ${JSON.stringify(version.version)})`,
                      )}
                    >
                      Activate
                    </button>
                  )}
                </div>
                <details open={index === 0}>
                  <summary>Scores by relation</summary>
                  <Comparison {...version} />
                </details>
              </section>
            ))}
          </>
        )}
      </Loaded>
    </div>
  );
}
