import type { Ontology } from "../networks/Ontology.ts";
import { SpangraphError } from "../SpangraphError.ts";

const OWN_NAMES = ["Document", "Chunk", "FROM_DOCUMENT", "NEXT_CHUNK", "FROM_CHUNK", "QUOTES"];

/**
 * An entity type or relation as Cypher text. Labels cannot be parameters without losing the indexes. Cypher
 * reads \u escapes even between backticks, so a backslash is refused along with the backtick.
 */
export function escapeLabel(name: string): string {
  if (!/^[^`\\\p{Cc}]{1,200}$/u.test(name) || name.startsWith("__") || OWN_NAMES.includes(name)) {
    throw new SpangraphError(
      "LABEL_INVALID",
      `${JSON.stringify(name)} cannot name a type or relation in the graph; use up to 200 characters, no backtick, backslash or leading "__", and none of ${OWN_NAMES.join(", ")}.`,
    );
  }
  return `\`${name}\``;
}

export function checkOntology({ types, relations }: Ontology): void {
  for (const name of [...types, ...relations.map((relation) => relation.name)]) escapeLabel(name);
}

/** Groups rows under their escaped label, for one statement each. */
export function byLabel<Row>(rows: readonly Row[], labelOf: (row: Row) => string): [string, Row[]][] {
  return [...Map.groupBy(rows, labelOf)].map(([label, group]) => [escapeLabel(label), group]);
}
