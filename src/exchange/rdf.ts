import { DataFactory, type NamedNode, type Quad_Object, Writer } from "n3";
import type { Database } from "../graph/Database.ts";
import { entityPages, factPages } from "./graphFormats.ts";

const { namedNode, literal, quad } = DataFactory;
const NAMESPACES = {
  rdf: "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
  rdfs: "http://www.w3.org/2000/01/rdf-schema#",
  skos: "http://www.w3.org/2004/02/skos/core#",
  prov: "http://www.w3.org/ns/prov#",
  xsd: "http://www.w3.org/2001/XMLSchema#",
  own: "urn:spangraph:term:",
};
const term = (namespace: keyof typeof NAMESPACES, name: string) => namedNode(NAMESPACES[namespace] + name);
const number = (value: number, type: string) => literal(String(value), term("xsd", type));

/** N-Triples, which is also Turtle. Each fact is a plain triple, and an `rdf:Statement` that leads to its quotes. */
export async function* rdf(database: Database, corpus: string): AsyncGenerator<string> {
  const writer = new Writer({ format: "N-Triples" });
  const iri = (kind: string, id: string): NamedNode =>
    namedNode(`urn:spangraph:${[corpus, kind, id].map(encodeURIComponent).join(":")}`);
  const about = (subject: NamedNode, pairs: [NamedNode, Quad_Object][]) =>
    writer.quadsToString(pairs.map(([predicate, object]) => quad(subject, predicate, object)));

  for await (const page of entityPages(database, corpus)) {
    yield page
      .map(({ id, name, type, aliases }) =>
        about(iri("entity", id), [
          [term("rdf", "type"), iri("type", type)],
          [term("rdfs", "label"), literal(name)],
          ...aliases.map((alias): [NamedNode, Quad_Object] => [term("skos", "altLabel"), literal(alias)]),
        ]),
      )
      .join("");
  }
  for await (const page of factPages(database, corpus)) {
    const parts = page.flatMap((fact) => {
      const [statement, subject, relation, object] = [
        iri("fact", fact.id),
        iri("entity", fact.subject.id),
        iri("relation", fact.relation),
        iri("entity", fact.object.id),
      ];
      const quotes = fact.evidence.flatMap(({ rank, quote, documentId, offsets, confidence }) => [
        about(statement, [[term("prov", "wasDerivedFrom"), iri("evidence", rank)]]),
        about(iri("evidence", rank), [
          [term("prov", "value"), literal(quote)],
          [term("prov", "wasQuotedFrom"), iri("document", documentId)],
          [term("own", "start"), number(offsets[0]!, "integer")],
          [term("own", "end"), number(offsets[1]!, "integer")],
          [term("own", "confidence"), number(confidence, "decimal")],
        ]),
      ]);
      return [
        about(subject, [[relation, object]]),
        about(statement, [
          [term("rdf", "type"), term("rdf", "Statement")],
          [term("rdf", "subject"), subject],
          [term("rdf", "predicate"), relation],
          [term("rdf", "object"), object],
          [term("own", "confidence"), number(fact.confidence, "decimal")],
        ]),
        ...quotes,
      ];
    });
    yield parts.join("");
  }
}
