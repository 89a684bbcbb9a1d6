import { defineOntology } from "../../curation/defineOntology.ts";
import { FACT_FLOOR } from "../../extraction/confidence.ts";
import { configureCorpus } from "../../graph/configureCorpus.ts";
import { type Corpus, type Counts, readRules, requireCorpus } from "../../graph/corpora.ts";
import { deleteCorpus } from "../../graph/deleteCorpus.ts";
import { corpora as corpusList, modelsOfCorpus } from "../../graph/queries/listings.ts";
import { PACKAGE } from "../../package.ts";
import { type CorpusOntology, ontologyOfModel } from "../../resolution/CorpusOntology.ts";
import { mapNodes } from "../Connection.ts";
import type { Resolvers } from "../resolverTypes.generated.ts";
import { checkRange } from "./checks.ts";
import { describeModel, toVersion } from "./models.ts";

export type EntityType = CorpusOntology["types"][number];

export function countsOf(
  corpus: Corpus | null,
  kind: "type" | "relation",
): { name: string; count: number }[] {
  const counts = Object.entries<number>(JSON.parse(corpus?.counts ?? "{}")).filter(([name]) =>
    name.startsWith(`${kind} `),
  );
  return counts
    .map(([name, count]) => ({ name: name.slice(kind.length + 1), count }))
    .sort((a, b) => b.count - a.count);
}

/** Of one label, or of them all. */
export function totalOf(corpus: Corpus | null, kind: "type" | "relation", label?: string | null): number {
  return countsOf(corpus, kind).reduce(
    (total, { name, count }) => total + (name === (label ?? name) ? count : 0),
    0,
  );
}

export const corpora: Resolvers = {
  Query: {
    service: (_, __, { key, settings }) => ({
      version: PACKAGE.version,
      keyName: key?.name,
      scope: key?.scope ?? "admin",
      neo4jBrowserUrl: settings.neo4jBrowserUrl,
    }),
    async corpus(_, { name }, context) {
      const corpus = await context.corpora.load(name);
      return corpus?.isDeleting ? null : corpus;
    },
    corpora: (_, page, { connect, key }) => connect(corpusList(key?.corpora ?? null), "", page),
  },

  Mutation: {
    async updateCorpus(_, { corpus, threshold, ontology }, { service, database }) {
      const standard = ontologyOfModel(service.extractor.model.ontology);
      const change = (old: CorpusOntology) => ({
        threshold: threshold == null ? undefined : checkRange("threshold", threshold, FACT_FLOOR, 1),
        ontology: ontology ? defineOntology(ontology, old, standard) : undefined,
      });
      // A bad change creates no corpus.
      await requireCorpus(database, corpus).catch(() => change(standard));
      await service.createCorpus(corpus);
      await configureCorpus(database, corpus, change);
      return requireCorpus(database, corpus);
    },
    deleteCorpus: (_, { corpus }, { database }) => deleteCorpus(database, corpus),
  },

  Corpus: {
    ontology: async (corpus, _, { database }) => (await readRules(database, corpus)).ontology,
    model: async ({ model }, _, { service }) => describeModel(await service.models.open(model)),
    models: ({ name }, page, { connect }) => mapNodes(connect(modelsOfCorpus, name, page), toVersion),
    documentCount: ({ counts }) => (JSON.parse(counts) as Counts).documents ?? 0,
    entityCount: (corpus) => totalOf(corpus, "type"),
    factCount: (corpus) => totalOf(corpus, "relation"),
    entitiesByType: (corpus) => countsOf(corpus, "type"),
    factsByRelation: (corpus) => countsOf(corpus, "relation"),
  },

  EntityType: { terms: ({ terms = [] }) => terms },
  Relation: {
    symmetric: ({ symmetric = false }) => symmetric,
    singleValued: ({ singleValued = false }) => singleValued,
  },
};
