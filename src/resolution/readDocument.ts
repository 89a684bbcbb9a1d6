import type { Extraction } from "../extraction/Extraction.ts";
import { symmetricRelations } from "../networks/Ontology.ts";
import type { Annotation } from "./Annotation.ts";
import { applyLabels, type Reading } from "./applyLabels.ts";
import { type CorpusOntology, labelsOf } from "./CorpusOntology.ts";
import { type LocalEntity, resolveEntities } from "./resolveEntities.ts";
import { type Terms, withTerms } from "./terms.ts";

export interface ResolvedReading extends Reading {
  entities: LocalEntity[];
}

/** What a document says, from its extraction, the corpus's terms and the annotations on its passages. */
export function readDocument(
  { id, text, extraction }: { id: string; text: string; extraction: Extraction },
  annotations: readonly Annotation[],
  { ontology, terms }: { ontology: CorpusOntology; terms: Terms },
): ResolvedReading {
  const labels = labelsOf(ontology);
  const active = annotations.filter(({ state }) => state === "ACTIVE" || state === "OVERRULED");
  const reading = applyLabels(withTerms(text, extraction, terms), active, symmetricRelations(labels));
  const entities = resolveEntities(id, text, reading.mentions);
  return {
    ...reading,
    entities: ontology.isOwn ? entities.filter(({ key }) => labels.types.includes(key.type)) : entities,
  };
}
