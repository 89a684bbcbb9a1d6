import { expect, test } from "vitest";
import { normaliseName } from "../../src/resolution/names.ts";
import { resolveEntities } from "../../src/resolution/resolveEntities.ts";

test.each([
  ["Irène Joliot-Curie", "IRE\u0300NE  JOLIOT CURIE"],
  ["the U.S.", "US"],
  ["O’Brien", "O'Brien"],
  ["July 4, 1934", "July 4 1934"],
  ["ＩＢＭ", "IBM"],
])("%s is %s", (a, b) => expect(normaliseName(a)).toBe(normaliseName(b)));

test.each([
  ["C++", "C"],
  ["1.5", "15"],
  ["-5", "5"],
  ["$5", "€5"],
  ["北京", "南京"],
  ["バス", "パス"],
  ["...", "--"],
])("%s is not %s", (a, b) => expect(normaliseName(a)).not.toBe(normaliseName(b)));

test("an entity takes its fullest name, and one mistyped mention does not change its type", () => {
  const mention = (start, end, type) => ({ start, end, type, confidence: 0.9, entity: 0 });
  const mentions = [mention(0, 5, "Location"), mention(7, 19, "Person"), mention(21, 26, "Person")];
  expect(resolveEntities("a", "Nobel, Alfred Nobel, Nobel", mentions)).toMatchObject([
    { key: { name: "alfred nobel", type: "Person", scope: null } },
  ]);
});
