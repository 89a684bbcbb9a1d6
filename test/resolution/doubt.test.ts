import { expect, test } from "vitest";
import { documentDoubt } from "../../src/resolution/doubt.ts";

test("a relation that the corpus's ontology leaves out puts no document up for review", () => {
  const facts = [
    { relation: "COUNTRY", confidence: 0.5 },
    { relation: "EMPLOYER", confidence: 0.75 },
  ];
  const doubtWith = (isOwn) =>
    documentDoubt({ facts, mentions: [] }, { isOwn, relations: [{ name: "EMPLOYER" }] });
  expect([doubtWith(false), doubtWith(true)]).toEqual([1.75, 0.75]);
});
