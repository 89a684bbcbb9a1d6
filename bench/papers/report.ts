import { readFileSync, writeFileSync } from "node:fs";
import { percent, scoreTable } from "../../src/training/modelCard.ts";
import { EXPERIMENTS, type Experiment } from "./experiments.ts";
import { type Result, readResults } from "./results.ts";

const PAGE = new URL("../../docs/papers.md", import.meta.url);
/** WebNLG has over two hundred. */
const RELATIONS_SHOWN = 25;

function table(experiments: Experiment[], results: Record<string, Result>): string {
  const rows = experiments.flatMap(({ name, encoder, network, paper }) => {
    const result = results[name];
    if (!result) return [];
    const { test, devF1ByEpoch, trainingFacts, coverage, pruningRecall, minutes, hardware } = result;
    const cells = [
      `\`${name}\``,
      `\`${network.architecture}\`, ${encoder.split("/").at(-1)}`,
      paper ?? "",
      `**${(100 * test.f1).toFixed(2)}**`,
      `${percent(test.precision)} / ${percent(test.recall)}`,
      trainingFacts,
      percent(coverage),
      pruningRecall ? percent(pruningRecall) : "",
      `${devF1ByEpoch.length} epoch${devF1ByEpoch.length > 1 ? "s" : ""}, ${Math.max(1, Math.round(minutes))} min, ${hardware}`,
    ];
    return [`| ${cells.join(" | ")} |`];
  });
  const header = [
    "Experiment",
    "Model",
    "Paper",
    "F1",
    "P / R",
    "Training facts",
    "Coverage",
    "Pruning recall",
    "Training",
  ];
  const measured = [`| ${header.join(" | ")} |`, `|${"---|".repeat(header.length)}`, ...rows].join("\n");
  const missing = experiments.filter(({ name }) => !results[name]).map(({ name }) => `\`${name}\``);
  return [rows.length > 0 && measured, missing.length > 0 && `Not measured yet: ${missing.join(", ")}.`]
    .filter(Boolean)
    .join("\n\n");
}

function details(name: string, { devF1ByEpoch, test }: Result): string {
  const byRelation = Object.fromEntries(Object.entries(test.byRelation).slice(0, RELATIONS_SHOWN));
  return `<details><summary><code>${name}</code></summary>

\`\`\`mermaid
xychart-beta
  x-axis "Epoch" [${devF1ByEpoch.map((_, index) => index + 1)}]
  y-axis "Dev F1" 0 --> 100
  line [${devF1ByEpoch.map(percent)}]
\`\`\`

${scoreTable({ ...test, byRelation })}

</details>`;
}

/** Rewrites the parts of docs/papers.md that stand between `<!-- NAME -->` and `<!-- end -->`. */
export function writeReport(): void {
  const results = readResults();
  const inTable = (name: string) => EXPERIMENTS.filter((experiment) => experiment.table === name);
  const section = (name: string) =>
    name === "details"
      ? inTable("benchmarks")
          .flatMap((each) =>
            results[each.name] && !each.withDev ? [details(each.name, results[each.name]!)] : [],
          )
          .join("\n\n")
      : table(inTable(name), results);
  const page = readFileSync(PAGE, "utf8").replace(
    /<!-- ([\w-]+) -->.*?<!-- end -->/gs,
    (_, name) => `<!-- ${name} -->\n${section(name)}\n<!-- end -->`,
  );
  writeFileSync(PAGE, page);
}
