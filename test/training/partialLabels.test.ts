import { expect, test } from "vitest";
import { calibrated } from "../../src/extraction/confidence.ts";
import { seededRandom } from "../../src/tensor/random.ts";
import { fitCalibration, thresholdFor } from "../../src/training/calibrate.ts";
import { jointLearner } from "../../src/training/jointLearner.ts";
import { inventStatements } from "../../src/training/recipe/inventStatements.ts";
import { startingModel } from "../../src/training/startingModel.ts";
import { withSwappedNames } from "../../src/training/swapNames.ts";
import { unlabelled, withPredictions } from "../../src/training/withPredictions.ts";
import { labelled, TINY_SET } from "../support/labelled.ts";
import { tinyEncoder } from "../support/tinyEncoder.ts";

const partial = {
  ...labelled("[Ada:Person] left [Oslo:City] for Lima.", ["Ada", "LIVED_IN", "Oslo"]),
  negativeWeight: 0,
  typeWeights: { Person: 0, City: 0, School: 0 },
};

test("what nobody labelled has no weight in training", async () => {
  const model = await startingModel(
    { encoder: await tinyEncoder(partial.text), network: { maxWords: 1 } },
    "tiny",
    TINY_SET,
  );
  const weightsOf = (document) => {
    const { objective } = jointLearner(model, [document]);
    const { spanWeights, factWeights } = objective.feeds(objective.examples);
    return [spanWeights, factWeights].map(({ data }) => data.reduce((a, b) => a + b));
  };
  expect(weightsOf(unlabelled(partial.text, model.config.ontology.types))).toEqual([0, 0]);
  expect(weightsOf(partial)).toEqual([2 * model.config.ontology.types.length, 1]);
});

test("a teacher fills in what is unknown, and changes no label", () => {
  const mentions = [
    [0, 3, "Person"],
    [9, 13, "City"],
    [18, 22, "City"],
  ].map(([start, end, type], entity) => ({ start, end, type, entity }));
  const facts = [1, 2].map((object) => ({ subject: 0, relation: "LIVED_IN", object, confidence: 0.3 }));
  const taught = withPredictions(
    partial,
    { mentions, facts },
    { types: ["Person", "City"], relations: ["LIVED_IN"], weight: 0.5 },
  );
  expect(taught).toMatchObject({
    facts: [partial.facts[0], { ...facts[1], weight: 0.5 }],
    relationWeights: { LIVED_IN: 0.5 },
    negativeWeight: 0,
  });
  expect([taught.entities.length, taught.typeWeights]).toEqual([3, { School: 0 }]);
});

test("swapping names keeps every mention on a name of its type", () => {
  const namesOf = (documents) =>
    documents.flatMap(({ text, entities }) =>
      entities.flatMap(({ type, mentions }) =>
        mentions.map(({ start, end }) => `${type} ${text.slice(start, end)}`),
      ),
    );
  const varied = withSwappedNames(TINY_SET, 10);
  expect(new Set(namesOf(varied))).toEqual(new Set(namesOf(TINY_SET)));
  expect(new Set(varied.map(({ text }) => text)).size).toBeGreaterThan(3 * TINY_SET.length);
});

test("calibration finds the probabilities that made the data", () => {
  const random = seededRandom(1);
  const truth = { logit: 0.6, crowding: -1, "crowded logit": -0.3 };
  const judged = Array.from({ length: 4000 }, () => {
    const fact = { logit: 8 * random() - 3, relation: "A", mentions: 2 + 30 * random() };
    return { ...fact, confidence: calibrated(fact, truth), isRight: random() < calibrated(fact, truth) };
  });
  const fitted = fitCalibration(judged);
  for (const fact of judged.slice(0, 100))
    expect(Math.abs(calibrated(fact, fitted) - fact.confidence)).toBeLessThan(0.06);
  expect(thresholdFor(judged, 0.75)).toBeGreaterThan(thresholdFor(judged, 0.6));
});

test("invented statements have their names where they say, and about half state nothing", () => {
  let count = 0;
  const documents = inventStatements(500, () => `Name${count++}`, seededRandom(1));
  for (const { text, entities } of documents) {
    for (const { start, end } of entities.flatMap(({ mentions }) => mentions))
      expect(text.slice(start, end)).toMatch(/^Name\d+$/);
  }
  expect(documents.filter(({ facts }) => facts.length === 0).length).toBeGreaterThan(100);
});
