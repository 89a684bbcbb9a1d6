import { GraphiQL } from "graphiql";
import "graphiql/style.css";
import { parse, print } from "graphql";
import type { Service } from "../App.tsx";
import { ENDPOINT, headers } from "../api.ts";
import { graphqlExamples, starterCypher } from "../examples.ts";

Object.assign(globalThis, {
  MonacoEnvironment: {
    getWorker: (_id: string, label: string) =>
      new Worker(`${["graphql", "json"].includes(label) ? label : "editor"}.worker.js`),
  },
});

async function fetcher(operation: object) {
  return (
    await fetch(ENDPOINT, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers() },
      body: JSON.stringify(operation),
    })
  ).json();
}

export default function Api({
  corpus,
  service: { neo4jBrowserUrl },
  theme,
}: {
  corpus: string;
  service: Service;
  theme: string;
}) {
  const tabs = Object.entries(graphqlExamples(corpus)).map(([title, field]) => ({
    query: print(parse(`query ${title} { ${field} }`)),
  }));
  const cypher = starterCypher(corpus);
  const browser = neo4jBrowserUrl && new URL(neo4jBrowserUrl);
  if (browser)
    for (const [name, value] of Object.entries({ cmd: "edit", arg: cypher }))
      browser.searchParams.set(name, value);
  return (
    <div className="stage">
      <div className="row toolbar">
        {browser ? (
          <a href={browser.href.replaceAll("+", "%20")} target="_blank" rel="noreferrer">
            Open Neo4j Browser
          </a>
        ) : (
          <span className="muted">In your Neo4j Browser:</span>
        )}
        <code className="grow">{cypher}</code>
      </div>
      <div className="canvas">
        <GraphiQL
          key={corpus}
          fetcher={fetcher}
          defaultTabs={tabs}
          forcedTheme={theme === "dark" ? "dark" : "light"}
          storage={{ getItem: () => null, setItem() {}, removeItem() {}, clear() {}, length: 0 }}
        />
      </div>
    </div>
  );
}
