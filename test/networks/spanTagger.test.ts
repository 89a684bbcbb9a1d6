import { expect, test } from "vitest";
import { MAPPINGS, tagSpans } from "../../src/networks/spanTagger.ts";

test.each([
  ["start", "00 01 11 12 22"],
  ["end", "00 11 01 22 12"],
  ["length", "00 11 22 01 12"],
])("the %s mapping keeps such spans together", (mapping, order) => {
  expect(
    tagSpans(3, 2, mapping)
      .map((span) => span.join(""))
      .join(" "),
  ).toBe(order);
});

test.each(MAPPINGS)("the %s mapping has as many different spans as Eq. 1 says", (mapping) => {
  for (let n = 1; n <= 12; n++) {
    for (let w = 1; w <= n; w++)
      expect(new Set(tagSpans(n, w, mapping).map(String)).size).toBe(((2 * n + 1) * w - w * w) / 2);
  }
});
