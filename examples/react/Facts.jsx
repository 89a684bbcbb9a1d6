// A front end on its own origin. Start the service with `--allow-origin` and that origin.
import { useEffect, useState } from "react";

const QUERY = `query ($corpus: String!) {
  facts(corpus: $corpus, first: 20) {
    nodes { id subject { name } relation object { name } evidence(first: 1) { nodes { quote { text } } } }
  }
}`;

export function Facts({ url = "http://127.0.0.1:4000/graphql", corpus }) {
  const [{ data, errors }, setReply] = useState({});
  useEffect(() => {
    const body = JSON.stringify({ query: QUERY, variables: { corpus } });
    fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body })
      .then((response) => response.json())
      .then(setReply, (error) => setReply({ errors: [error] }));
  }, [url, corpus]);

  if (errors) return <p role="alert">{errors[0].message}</p>;
  return (
    <ul>
      {data?.facts.nodes.map(({ id, subject, relation, object, evidence }) => (
        <li key={id}>
          {subject.name} {relation} {object.name}: <q>{evidence.nodes[0].quote.text}</q>
        </li>
      ))}
    </ul>
  );
}
