import type { ModelConfig } from "../networks/Model.ts";
import type { Rates, Scores } from "./Scores.ts";

export const percent = (rate: number) => (100 * rate).toFixed(1);
const row = (name: string, { f1, precision, recall, gold }: Rates) =>
  `| ${name} | ${percent(f1)} | ${percent(precision)} | ${percent(recall)} | ${gold} |`;

/** A Markdown table. */
export function scoreTable(scores: Scores): string {
  const { typed, mentions, byOverlap = {}, micro, undirected, byRelation } = scores;
  const summaries = Object.entries<Rates | undefined>({
    [micro ? "Macro-average" : "Facts"]: scores,
    "Macro-average, either direction": undirected,
    "Micro-average": micro,
    "Facts with typed ends": typed,
    "Typed mentions": mentions,
    ...byOverlap,
  });
  return [
    "| | F1 | Precision | Recall | Gold |",
    "|---|---|---|---|---|",
    ...summaries.flatMap(([name, rates]) => (rates?.gold ? [row(`**${name}**`, rates)] : [])),
    ...Object.entries(byRelation).map(([relation, rates]) => row(relation, rates)),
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
    scores.threshold === undefined
      ? "On the labelled pairs, with int8 weights."
      : `From raw text, with int8 weights, for facts with a confidence of at least ${scores.threshold}.`,
    scoreTable(scores),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
