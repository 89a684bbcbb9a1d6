import { defineOntology } from "../curation/defineOntology.ts";
import { importDraft } from "../curation/importDrafts.ts";
import { checkLabel } from "../curation/OpenDocument.ts";
import { annotate } from "../graph/annotate.ts";
import { configureCorpus } from "../graph/configureCorpus.ts";
import { readCorpora } from "../graph/corpora.ts";
import type { Job } from "../graph/jobs.ts";
import { checkOntology } from "../graph/labels.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { LabelledDocument } from "../training/LabelledDocument.ts";
import { ontologyOf } from "../training/startingModel.ts";
import { admitDocuments } from "./admitDocuments.ts";
import type { Service } from "./startService.ts";

export interface ImportOptions {
  corpus: string;
  author: string;
  /** The documents have no other mentions or facts, of the labels that occur in them. */
  complete: boolean;
  /** Add any labels that the corpus lacks. */
  extendOntology: boolean;
}

export interface Imported {
  /** Ingests the texts. Each annotation shows in the graph once its text is in. */
  job: Job;
  annotations: number;
  /** Facts with an end that is not in their text. */
  skippedFacts: number;
}

/** A new corpus whose labels the service's model does not all know takes them as its ontology. */
export async function importAnnotations(
  service: Service,
  documents: readonly LabelledDocument[],
  { corpus, author, complete, extendOntology }: ImportOptions,
): Promise<Imported> {
  const { database } = service;
  const used = ontologyOf(documents);
  checkOntology(used);
  const imports = documents.map((document) => importDraft(document, used, complete));
  const [refused] = admitDocuments(imports.map(({ document }) => document)).refused;
  if (refused) throw new SpangraphError(refused.code, refused.message);

  const isNew = !(await readCorpora(database, [corpus]))[0];
  await service.createCorpus(corpus);
  if (isNew || extendOntology) {
    await configureCorpus(database, corpus, (old) => {
      const lacking = (names: string[], known: { name: string }[]) =>
        names.filter((name) => !known.some((label) => label.name === name)).map((name) => ({ name }));
      const names = used.relations.map(({ name }) => name);
      const [types, relations] = [lacking(used.types, old.types), lacking(names, old.relations)];
      if (types.length + relations.length === 0) return {};
      const input = extendOntology
        ? { extend: true, types, relations }
        : { types: lacking(used.types, []), relations: lacking(names, []) };
      return { ontology: defineOntology(input, old, old) };
    });
  }
  await annotate(database, corpus, author, async (_, rules) => {
    for (const type of used.types) checkLabel("type", type, rules);
    for (const { name } of used.relations) checkLabel("relation", name, rules);
    return imports.map(({ draft }) => draft);
  });
  const job = await service.ingest(
    corpus,
    imports.map(({ document }) => document),
  );
  return {
    job,
    annotations: imports.length,
    skippedFacts: imports.reduce((total, { skipped }) => total + skipped, 0),
  };
}
