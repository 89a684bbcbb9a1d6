import { z } from "zod";

export const Relation = z.object({
  name: z.string().min(1),
  /** The Wikidata property, where there is one. */
  property: z.string().optional(),
  description: z.string().optional(),
  /** The types allowed at each end. Any, unless given. */
  subjectTypes: z.array(z.string()).optional(),
  objectTypes: z.array(z.string()).optional(),
  /** A subject has one object, so that a second is a conflict. */
  singleValued: z.boolean().optional(),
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

/** Whether a relation can hold between ends of these types. */
export function allowsEnds(
  { subjectTypes, objectTypes, symmetric }: Relation,
  subject: string,
  object: string,
): boolean {
  const fits = (from: string, to: string) =>
    (subjectTypes?.includes(from) ?? true) && (objectTypes?.includes(to) ?? true);
  return fits(subject, object) || (symmetric === true && fits(object, subject));
}
