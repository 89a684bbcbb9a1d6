import { parseAnnotation } from "../graph/annotations.ts";
import type { Rules } from "../graph/corpora.ts";
import type { Database } from "../graph/Database.ts";
import { eachPage } from "../graph/queries/Listing.ts";
import { annotationsOf } from "../graph/queries/listings.ts";
import type { Annotation } from "../resolution/Annotation.ts";
import { labelsOf } from "../resolution/CorpusOntology.ts";
import { labelledPassages } from "../resolution/labelledPassages.ts";
import type { LabelledDocument } from "../training/LabelledDocument.ts";

/** A corpus's annotated passages, in the order that they were first annotated. Each one's title is its document's id. */
export async function readExamples(
  database: Database,
  { corpus, ontology, terms }: Rules,
): Promise<LabelledDocument[]> {
  const annotations: Annotation[] = [];
  for await (const page of eachPage(database, annotationsOf("corpus", {}), corpus))
    annotations.push(...page.map(parseAnnotation));
  return [...Map.groupBy(annotations.reverse(), ({ documentId }) => documentId)].flatMap(([title, own]) =>
    title == null
      ? []
      : labelledPassages(own, labelsOf(ontology), terms).map((passage) => ({ title, ...passage })),
  );
}
