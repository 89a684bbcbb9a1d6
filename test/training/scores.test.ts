import { expect, test } from "vitest";
import { scoreClassifications } from "../../src/training/scoreClassifications.ts";
import { scoreExtractions } from "../../src/training/scoreExtractions.ts";
import { labelled } from "../support/labelled.ts";

const ONTOLOGY = { types: ["X"], relations: [{ name: "r" }, { name: "s", symmetric: true }] };

/** Scores `found` against `gold`, each a list such as "a r b", on the text "a b c a". */
function score(gold, found, typeOfA = "X") {
  const document = labelled("[a:X] [b:X] [c:X] [a=a]", ...gold.map((fact) => fact.split(" ")));
  const mentions = [0, 2, 4, 6].map((start) => ({
    start,
    end: start + 1,
    type: start === 0 ? typeOfA : "X",
  }));
  const facts = found
    .map((fact) => fact.split(" "))
    .map(([subject, relation, object, confidence = 1]) => ({
      subject: "abcA".indexOf(subject),
      relation,
      object: "abcA".indexOf(object),
      confidence: Number(confidence),
    }));
  return scoreExtractions([document], [{ mentions, facts }], ONTOLOGY, 0.5);
}

test("any mention of an entity will do, repeats count once, and only a symmetric fact may be reversed", () => {
  expect(score(["a r b", "b s c", "a r c"], ["A r b", "a r b", "c s b", "c r a", "a r c 0.4"])).toMatchObject(
    {
      precision: 2 / 3,
      recall: 2 / 3,
      byRelation: { r: { f1: 0.5, gold: 2 }, s: { f1: 1, gold: 1 } },
    },
  );
});

test("a wrong type costs only the typed scores", () => {
  expect(score(["a r b"], ["a r b"], "Y")).toMatchObject({ f1: 1, typed: { f1: 0 }, mentions: { f1: 0.75 } });
});

test.each([
  [["a r b"], ["Normal"]],
  [["a r b", "a r c"], ["SEO"]],
  [["a r b", "b s a"], ["EPO"]],
  [
    ["a r b", "a s b", "b r c"],
    ["SEO", "EPO"],
  ],
])("%j is %j", (gold, kinds) => {
  expect(
    Object.entries(score(gold, gold).byOverlap).flatMap(([kind, { f1 }]) => (f1 === 1 ? [kind] : [])),
  ).toEqual(kinds);
});

test("SemEval's score is the mean over the key's relations, and a wrong direction costs precision and recall", () => {
  const label = (text) => text && { relation: text === "Other" ? null : text[0], reversed: text[1] === "<" };
  const pairs = [
    ["A>", "A>"],
    ["A<", "A>"],
    ["A>", undefined],
    ["B>", "B>"],
    ["Other", "B<"],
    ["Other", "C>"],
    ["Other", "Other"],
  ];
  const scores = scoreClassifications(
    pairs.map(([gold, found]) => ({ gold: label(gold), found: label(found) })),
  );
  expect(scores.byRelation).toMatchObject({
    A: { precision: 1 / 2, recall: 1 / 3 },
    B: { precision: 1 / 2, recall: 1 },
  });
  expect(scores.f1).toBeCloseTo((2 / 5 + 2 / 3) / 2);
  expect(scores.undirected.f1).toBeCloseTo((4 / 5 + 2 / 3) / 2);
});
