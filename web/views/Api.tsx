import { createTransport } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import "graphiql/style.css";
import { parse, print } from "graphql";
import { useMemo } from "react";
import type { Service } from "../App.tsx";
import { ENDPOINT, headers } from "../api.ts";
import { graphqlExamples, starterCypher } from "../examples.ts";

Object.assign(globalThis, {
  MonacoEnvironment: {
    getWorker: (_id: string, label: string) =>
      new Worker(`${["graphql", "json"].includes(label) ? label : "editor"}.worker.js`),
  },
});

export default function Api({
  corpus,
  service: { neo4jBrowserUrl },
  theme,
}: {
  corpus: string;
  service: Service;
  theme: string;
}) {
  const transport = useMemo(
    () => createTransport({ url: ENDPOINT, headers: headers(), enableIncrementalDelivery: false }),
    [],
  );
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
          transport={transport}
          defaultTabs={tabs}
          forcedTheme={theme === "dark" ? "dark" : "light"}
          storage={{ getItem: () => null, setItem() {}, removeItem() {}, clear() {}, length: 0 }}
        />
      </div>
    </div>
  );
}
