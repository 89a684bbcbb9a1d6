import { checkOntology } from "../graph/labels.ts";
import type { Relation } from "../networks/Ontology.ts";
import { type CorpusOntology, labelsOf } from "../resolution/CorpusOntology.ts";
import { SpangraphError } from "../SpangraphError.ts";

type Nullable<T> = { [Key in keyof T]: T[Key] | null };

export interface OntologyInput {
  /** Add to the present ontology, in place of replacing it. */
  extend?: boolean | null;
  types?: readonly (Nullable<CorpusOntology["types"][number]> & { name: string })[] | null;
  relations?: readonly (Nullable<Relation> & { name: string })[] | null;
}

const LIMITS = { types: 200, relations: 1000, terms: 200_000, length: 2000 };

const invalid = (message: string) => new SpangraphError("ONTOLOGY_INVALID", message);

/** A label that is only named keeps what is known of it. A null takes a setting away. */
function merge<Label extends { name: string }>(
  given: readonly { name: string }[],
  kept: readonly Label[],
  known: readonly Label[],
): Label[] {
  const lower = given.map(({ name }) => name.toLowerCase());
  const twice = given.find((_, index) => lower.indexOf(lower[index]!) !== index);
  if (twice) throw invalid(`${JSON.stringify(twice.name)} is there twice, apart from letter case; keep one.`);
  const defined = given.map((label) => {
    const settings = Object.entries({ ...known.find(({ name }) => name === label.name), ...label });
    return Object.fromEntries(settings.filter(([, value]) => value != null)) as Label;
  });
  return [...new Map([...kept, ...defined].map((label) => [label.name, label])).values()];
}

/** A corpus's new ontology. `standard` is that of the service's model, whose labels can be taken by name. */
export function defineOntology(
  input: OntologyInput,
  old: CorpusOntology,
  standard: CorpusOntology,
): CorpusOntology {
  const isExtended = input.extend === true;
  const types = merge(input.types ?? [], isExtended || !input.types ? old.types : [], [
    ...old.types,
    ...standard.types,
  ]);
  const names = types.map(({ name }) => name);
  const given = new Map(input.relations?.map((relation) => [relation.name, relation]));
  const relations = merge(input.relations ?? [], isExtended || !input.relations ? old.relations : [], [
    ...old.relations,
    ...standard.relations,
  ]).map((relation) => {
    const ends = (["subjectTypes", "objectTypes"] as const).map((end) => {
      const unknown = given.get(relation.name)?.[end]?.find((type) => !names.includes(type));
      if (unknown !== undefined)
        throw invalid(
          `${JSON.stringify(relation.name)} allows the type ${JSON.stringify(unknown)}, which the ontology lacks; add it to types.`,
        );
      const allowed = relation[end]?.filter((type) => names.includes(type));
      return [end, allowed?.length ? allowed : undefined];
    });
    return { ...relation, ...Object.fromEntries(ends) };
  });

  const terms = types.flatMap((type) => type.terms ?? []);
  const sizes = { types: types.length, relations: relations.length, terms: terms.length };
  for (const [part, size] of Object.entries(sizes)) {
    const limit = LIMITS[part as keyof typeof sizes];
    if (size > limit || (size === 0 && part === "types"))
      throw invalid(`The ontology has ${size} ${part}; it may have from 1 to ${limit}.`);
  }
  if (
    [...terms, ...[...types, ...relations].map(({ description = "" }) => description)].some(
      ({ length }) => length > LIMITS.length,
    )
  ) {
    throw invalid(`A term or a description may have ${LIMITS.length} characters; shorten it.`);
  }
  const ontology = { types, relations, isOwn: true };
  checkOntology(labelsOf(ontology));
  return ontology;
}
