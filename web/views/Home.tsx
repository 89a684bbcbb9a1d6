import { useState } from "react";
import { useQuery } from "../api.ts";
import { type Corpus, counted, PAGE_INFO, type Page } from "../data.ts";
import { AddDocuments } from "../parts/AddDocuments.tsx";
import { Loaded, Pager } from "../parts/States.tsx";
import { go, href, useRoute } from "../route.ts";

export function Home() {
  const [corpus, setCorpus] = useState("notes");
  const result = useQuery<{ corpora: Page<Corpus> }>(
    `query ($after: String) { corpora(after: $after) { nodes { name documentCount entityCount factCount } ${PAGE_INFO} } }`,
    { after: useRoute().parameters.after },
  );
  return (
    <div className="page">
      <h1>Turn documents into a graph</h1>
      <p className="muted">Every fact points at the words that state it. Nothing leaves this service.</p>
      <label className="row">
        Add to the corpus <input value={corpus} onChange={({ target }) => setCorpus(target.value)} />
      </label>
      <AddDocuments corpus={corpus} onQueued={() => go("documents", { corpus })} />
      <Loaded result={result}>
        {({ corpora }) => (
          <>
            <h2>{corpora.nodes.length > 0 ? "Corpora" : "There are no corpora yet"}</h2>
            <div className="tiles">
              {corpora.nodes.map(({ name, documentCount, entityCount, factCount }) => (
                <a className="card" key={name} href={href("explore", { corpus: name })}>
                  <b>{name}</b>
                  <span className="muted">
                    {counted(documentCount, "document")} · {counted(entityCount, "entity", "entities")} ·{" "}
                    {counted(factCount, "fact")}
                  </span>
                </a>
              ))}
            </div>
            <Pager page={corpora} />
          </>
        )}
      </Loaded>
    </div>
  );
}
