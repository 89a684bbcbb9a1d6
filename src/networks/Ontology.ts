import { z } from "zod";

export const Relation = z.object({
  name: z.string().min(1),
  /** The Wikidata property, where there is one. */
  property: z.string().optional(),
  /** True of both directions at once, so that one edge says it. */
  symmetric: z.boolean().optional(),
});
export type Relation = z.infer<typeof Relation>;

/** The labels that a model gives, in the order of its outputs. */
export const Ontology = z.object({ types: z.array(z.string().min(1)), relations: z.array(Relation) });
export type Ontology = z.infer<typeof Ontology>;

export function symmetricRelations({ relations }: Ontology): Set<string> {
  return new Set(relations.filter(({ symmetric }) => symmetric).map(({ name }) => name));
}
