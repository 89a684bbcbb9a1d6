import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { AUTHOR_ITEM, signIn, useQuery } from "./api.ts";
import { CORPUS, type Corpus } from "./data.ts";
import { Empty, Loaded, Loading } from "./parts/States.tsx";
import { Toast } from "./parts/Toast.tsx";
import { go, href, useRoute } from "./route.ts";
import { Annotations } from "./views/Annotations.tsx";
import { Documents } from "./views/Documents.tsx";
import { Explore } from "./views/Explore.tsx";
import { Home } from "./views/Home.tsx";
import { Merges } from "./views/Merges.tsx";
import { Models } from "./views/Models.tsx";
import { Ontology } from "./views/Ontology.tsx";
import { Reader } from "./views/Reader.tsx";
import { Review } from "./views/Review.tsx";

const Api = lazy(() => import("./views/Api.tsx"));

const VIEWS: Record<string, { label?: string; View: (props: { corpus: Corpus }) => ReactNode }> = {
  explore: { label: "Explore", View: Explore },
  documents: { label: "Documents", View: Documents },
  read: { View: Reader },
  review: { label: "Review", View: Review },
  merges: { label: "Merges", View: Merges },
  annotations: { label: "Annotations", View: Annotations },
  ontology: { label: "Ontology", View: Ontology },
  models: { label: "Models", View: Models },
};

export interface Service {
  keyName: string | null;
  neo4jBrowserUrl: string | null;
}

function useTheme() {
  const [theme, setTheme] = useState(
    localStorage.getItem("spangraph.theme") ??
      (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"),
  );
  document.documentElement.dataset.theme = theme;
  function toggle(): void {
    const other = theme === "dark" ? "light" : "dark";
    localStorage.setItem("spangraph.theme", other);
    setTheme(other);
  }
  return { theme, toggle };
}

function SignIn() {
  return (
    <form className="card sign-in" action={(form) => signIn(String(form.get("key")).trim())}>
      <h1>This service needs a key</h1>
      <label>
        API key
        <input name="key" type="password" required pattern="[ -~]+" />
      </label>
      <button type="submit" className="primary">
        Sign in
      </button>
      <p className="muted">
        It is kept until this tab closes. <code>spangraph keys create</code> makes one.
      </p>
    </form>
  );
}

function CorpusView({ name, view }: { name: string; view: string }) {
  const result = useQuery<{ corpus: Corpus | null }>(
    `query ($name: String!) { corpus(name: $name) { ${CORPUS} } }`,
    { name },
  );
  const { View } = VIEWS[view]!;
  return (
    <Loaded result={result}>
      {({ corpus }) =>
        corpus ? (
          <View corpus={corpus} />
        ) : (
          <Empty title="There is no such corpus">
            <a href={href("")}>See all corpora</a>
          </Empty>
        )
      }
    </Loaded>
  );
}

export function App() {
  const { view, parameters } = useRoute();
  const { corpus } = parameters;
  const { theme, toggle } = useTheme();
  const result = useQuery<{ service: Service; corpora: { nodes: { name: string }[] } }>(
    "{ service { keyName neo4jBrowserUrl } corpora(first: 1000) { nodes { name } } }",
    {},
  );
  useEffect(() => {
    document.title = [VIEWS[view]?.label, corpus, "Spangraph"].filter(Boolean).join(" · ");
  }, [view, corpus]);
  if (result.error?.code === "UNAUTHENTICATED") return <SignIn />;

  const link = (name: string, label: string) => (
    <a
      key={name}
      href={href(name, { corpus })}
      aria-current={name === (view === "read" ? "documents" : view) ? "page" : undefined}
    >
      {label}
    </a>
  );
  const service = result.data?.service;
  return (
    <div className="app">
      <nav aria-label="Views">
        <a className="brand" href={href("")}>
          <img src="icon.svg" alt="" width={26} /> Spangraph
        </a>
        <select
          aria-label="Corpus"
          value={corpus ?? ""}
          onChange={({ target }) =>
            go(target.value && (VIEWS[view]?.label ? view : "explore"), { corpus: target.value })
          }
        >
          <option value="">All corpora</option>
          {result.data?.corpora.nodes.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        {corpus && Object.entries(VIEWS).map(([name, { label }]) => label && link(name, label))}
        {link("api", "API and Cypher")}
        <footer>
          {service?.keyName ? (
            <button type="button" onClick={() => signIn("")}>
              Sign out {service.keyName}
            </button>
          ) : (
            <input
              aria-label="Your name, for annotations"
              placeholder="Your name"
              defaultValue={localStorage.getItem(AUTHOR_ITEM) ?? ""}
              onChange={({ target }) => localStorage.setItem(AUTHOR_ITEM, target.value)}
            />
          )}
          <button type="button" onClick={toggle}>
            {theme === "dark" ? "Light mode" : "Dark mode"}
          </button>
        </footer>
      </nav>
      <main>
        <Loaded result={result}>
          {(data) => {
            if (view === "api")
              return (
                <Suspense fallback={<Loading />}>
                  <Api
                    corpus={corpus ?? data.corpora.nodes[0]?.name ?? "notes"}
                    service={data.service}
                    theme={theme}
                  />
                </Suspense>
              );
            return corpus && Object.hasOwn(VIEWS, view) ? (
              <CorpusView key={corpus} name={corpus} view={view} />
            ) : (
              <Home />
            );
          }}
        </Loaded>
      </main>
      <Toast />
    </div>
  );
}
