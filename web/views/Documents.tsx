import { request, useAction, useQuery } from "../api.ts";
import { type Corpus, counted, PAGE_INFO, type Page, type Span } from "../data.ts";
import { AddDocuments } from "../parts/AddDocuments.tsx";
import { Jobs } from "../parts/Jobs.tsx";
import { Empty, Failure, Loaded, Pager } from "../parts/States.tsx";
import { href, useRoute } from "../route.ts";

interface Listed {
  id: string;
  title: string | null;
  date: string | null;
  unreadableLanguage: string | null;
}

function Passages({ corpus, search, after }: { corpus: string; search: string; after?: string }) {
  const result = useQuery<{ passages: Page<Span & { document: Listed }> }>(
    `query ($corpus: String!, $search: String!, $after: String) { passages(corpus: $corpus, search: $search, after: $after) { nodes { text start end document { id title } } ${PAGE_INFO} } }`,
    { corpus, search, after },
  );
  return (
    <Loaded result={result}>
      {({ passages }) => (
        <>
          {passages.nodes.length === 0 && <Empty title="No passage holds those words" />}
          {passages.nodes.map(({ text, start, end, document: { id, title } }) => (
            <figure className="quote" key={id + start}>
              <blockquote>{text}</blockquote>
              <figcaption>
                <a href={href("read", { corpus, id, start, end })}>{title ?? id}</a>
              </figcaption>
            </figure>
          ))}
          <Pager page={passages} />
        </>
      )}
    </Loaded>
  );
}

function DocumentTable({ corpus, after }: { corpus: string; after?: string }) {
  const { run, error } = useAction();
  const result = useQuery<{ documents: Page<Listed> }>(
    `query ($corpus: String!, $after: String) { documents(corpus: $corpus, after: $after) { nodes { id title date unreadableLanguage } ${PAGE_INFO} } }`,
    { corpus, after },
  );
  const remove = ({ id, title }: Listed) =>
    confirm(`Delete "${title ?? id}", with its facts and annotations?`) &&
    run(() =>
      request("mutation ($corpus: String!, $id: ID!) { deleteDocument(corpus: $corpus, id: $id) }", {
        corpus,
        id,
      }),
    );
  return (
    <Loaded result={result}>
      {({ documents }) => (
        <>
          {documents.nodes.length === 0 && <Empty title="No documents yet">Drop some files above.</Empty>}
          <Failure error={error} />
          <table>
            <tbody>
              {documents.nodes.map((document) => (
                <tr key={document.id}>
                  <td>
                    <a href={href("read", { corpus, id: document.id })}>{document.title ?? document.id}</a>{" "}
                    {document.unreadableLanguage && (
                      <span className="badge FAILED">language that the model cannot read</span>
                    )}
                  </td>
                  <td className="muted">{document.id}</td>
                  <td className="muted">{document.date}</td>
                  <td className="end">
                    <button type="button" className="plain" onClick={() => remove(document)}>
                      Delete
                    </button>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          <Pager page={documents} />
        </>
      )}
    </Loaded>
  );
}

export function Documents({ corpus }: { corpus: Corpus }) {
  const {
    parameters: { search, after },
    update,
  } = useRoute();
  return (
    <div className="page">
      <h1>Documents</h1>
      <AddDocuments corpus={corpus.name} />
      <Jobs corpus={corpus.name} kinds={["INGEST"]} />
      <form
        className="row"
        action={(form) => update({ search: String(form.get("search")), after: undefined })}
      >
        <h2 className="grow">
          {counted(corpus.documentCount, "document")},{" "}
          <a href={href("explore", { corpus: corpus.name })}>{counted(corpus.factCount, "fact")}</a>
        </h2>
        <input
          type="search"
          name="search"
          aria-label="Search the text"
          placeholder="Search the text"
          defaultValue={search}
        />
      </form>
      {search ? (
        <Passages corpus={corpus.name} search={search} after={after} />
      ) : (
        <DocumentTable corpus={corpus.name} after={after} />
      )}
    </div>
  );
}
