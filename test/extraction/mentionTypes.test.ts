import { expect, test } from "vitest";
import { agreeOnTypes } from "../../src/extraction/mentionTypes.ts";

test("an unsure mention takes its entity's type, and a sure one keeps its own", () => {
  const mentions = [
    { entity: 0, type: "Location", confidence: 0.6 },
    { entity: 0, type: "Person", confidence: 0.99 },
    { entity: 0, type: "Person", confidence: 0.8 },
    { entity: 0, type: "Location", confidence: 0.95 },
    { entity: 1, type: "Location", confidence: 0.6 },
  ];
  agreeOnTypes(mentions);
  expect(mentions.map(({ type }) => type)).toEqual(["Person", "Person", "Person", "Location", "Location"]);
});
