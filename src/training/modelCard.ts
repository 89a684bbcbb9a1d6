import type { ModelConfig } from "../networks/Model.ts";
import type { Rates, Scores } from "./scoreExtractions.ts";

export const percent = (rate: number) => (100 * rate).toFixed(1);
const row = (name: string, { f1, precision, recall, gold }: Rates) =>
  `| ${name} | ${percent(f1)} | ${percent(precision)} | ${percent(recall)} | ${gold} |`;

/** A Markdown table. */
export function scoreTable(scores: Scores): string {
  return [
    "| | F1 | Precision | Recall | Gold |",
    "|---|---|---|---|---|",
    row("**Facts**", scores),
    row("**Typed mentions**", scores.mentions),
    ...Object.entries(scores.byRelation).map(([relation, rates]) => row(relation, rates)),
  ].join("\n");
}

/** The model folder's README. `notes` is Markdown on the data and its credits. */
export function modelCard(
  { name, network, encoder, ontology }: ModelConfig,
  scores: Scores,
  notes = "",
): string {
  const sections = [
    `# ${name}`,
    `A Spangraph \`${network.architecture}\` model on \`${encoder.source}\`, with ${ontology.types.length} entity types and ${ontology.relations.length} relations.`,
    notes.trim(),
    "## Scores on the tuning data",
    `From raw text, with int8 weights, for facts with a confidence of at least ${scores.threshold}.`,
    scoreTable(scores),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
