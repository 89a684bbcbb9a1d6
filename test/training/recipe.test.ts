import { expect, test } from "vitest";
import { seededRandom } from "../../src/tensor/random.ts";
import { fromFacts } from "../../src/training/recipe/Draft.ts";
import { fillPassages } from "../../src/training/recipe/fillPassages.ts";
import { doubted, statingSentences } from "../../src/training/recipe/taughtWindows.ts";
import { WIKIDATA_RELATIONS } from "../../src/training/wikidataRelations.ts";
import { labelled } from "../support/labelled.ts";

let count = 0;
const passages = fillPassages(1, () => `Name${count++}`, seededRandom(1));

test("every placeholder of the written passages becomes a mention", () => {
  for (const { text, entities } of passages) {
    expect(text).not.toMatch(/\b[A-Z]\d\b/);
    for (const { start, end } of entities.flatMap(({ mentions }) => mentions))
      expect(text.slice(start, end)).toMatch(/^\p{Lu}\w+$/u);
  }
});

test("the written passages state only what the ontology allows", () => {
  for (const { entities, facts } of passages) {
    for (const { subject, relation, object } of facts.filter(({ weight }) => weight > 0)) {
      expect(WIKIDATA_RELATIONS.find(({ name }) => name === relation)).toMatchObject({
        subjectTypes: expect.arrayContaining([entities[subject].type]),
        objectTypes: expect.arrayContaining([entities[object].type]),
      });
    }
  }
});

const window = labelled(
  "[Ada:Person] toured [Peru:Location]. She joined [Acme:Organization] in [Oslo:Location].",
  ["Ada", "EMPLOYER", "Acme"],
  ["Acme", "LOCATED_IN", "Oslo"],
  ["Acme", "COUNTRY", "Peru"],
);

test("a teacher is doubted most where no sentence joins the two ends", () => {
  const facts = window.facts.map((fact) => ({ ...fact, confidence: 0.9 }));
  const [referredTo, together, apart] = doubted({ ...window, facts }).facts.map((fact) => fact.confidence);
  expect(referredTo).toBe(together);
  expect([together > 0.5, apart > 0.5]).toEqual([true, false]);
});

test("a sentence is taught alone if it names both ends of more than a placing", () => {
  expect(statingSentences(window)).toEqual([]);
  const facts = [{ subject: 0, relation: "RESIDENCE", object: 1 }];
  expect(statingSentences({ ...window, facts })).toEqual(["Ada toured Peru."]);
});

test("a set's names lose a possessive and an abbreviation", () => {
  const text = "Acme's rival is Bolt Mining (BM).";
  const [subject, object] = [
    { start: 0, end: 6, type: "Organization" },
    { start: 16, end: 32, type: "Organization" },
  ];
  const { entities } = fromFacts(text, [{ subject, relation: "COMPETITOR_OF", object }], [], []);
  const names = entities.map(({ mentions: [{ start, end }] }) => text.slice(start, end));
  expect(names).toEqual(["Acme", "Bolt Mining"]);
});
