import { z } from "zod";
import { type Ontology, Relation } from "../networks/Ontology.ts";

export const CorpusOntology = z.object({
  types: z.array(
    z.object({ name: z.string(), description: z.string().optional(), terms: z.array(z.string()).optional() }),
  ),
  relations: z.array(Relation),
  /** Set by a user, and not copied from a model. The graph then holds nothing outside it. */
  isOwn: z.boolean(),
});
export type CorpusOntology = z.infer<typeof CorpusOntology>;

export const ontologyOfModel = ({ types, relations }: Ontology): CorpusOntology => ({
  types: types.map((name) => ({ name })),
  relations,
  isOwn: false,
});

export const labelsOf = ({ types, relations }: CorpusOntology): Ontology => ({
  types: types.map(({ name }) => name),
  relations,
});
