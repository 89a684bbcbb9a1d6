import { expect, test } from "vitest";
import { sentenceExcerpts } from "../../src/training/recipe/sentenceExcerpts.ts";
import { labelled } from "../support/labelled.ts";

test("an excerpt keeps the facts that its sentence names and supports, at its own offsets", () => {
  const document = labelled(
    "[Curie:Person] came from the city of [Warsaw:City]. [Curie=Curie] left for [Paris:City].",
    ["Curie", "LIVED_IN", "Warsaw"],
    ["Curie", "LIVED_IN", "Paris"],
    ["Curie", "DIED_IN", "Paris"],
  );
  const [first, second] = [
    { start: 0, end: 35 },
    { start: 36, end: document.text.length },
  ];
  for (const [index, sentence] of [first, second, first].entries())
    document.facts[index].evidence = [sentence];
  expect(sentenceExcerpts([document], 1)).toEqual([
    labelled("[Curie:Person] left for [Paris:City].", ["Curie", "LIVED_IN", "Paris"]),
  ]);
});
