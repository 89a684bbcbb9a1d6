import * as fc from "fast-check";
import { expect, test } from "vitest";
import { linkNames } from "../../src/extraction/linkNames.ts";
import { planWindows } from "../../src/extraction/planWindows.ts";
import { tokeniseWindow } from "../../src/extraction/tokeniseWindow.ts";
import { createTokenizer } from "../../src/networks/createTokenizer.ts";
import { findModel, loadModel } from "../../src/networks/modelFolder.ts";
import { awkwardText, visible } from "../support/awkwardText.ts";

const tokenizer = createTokenizer((await loadModel(findModel("default"))).tokenizer);

test("chunks cover the text, and each is read whole by a window that the encoder can take", () => {
  fc.assert(
    fc.property(
      awkwardText.filter((text) => visible(text) !== ""),
      fc.constantFrom(128, 512),
      (text, maxTokens) => {
        const windows = planWindows(text, tokenizer, maxTokens);
        expect(windows.map(({ chunk }) => text.slice(chunk.start, chunk.end)).join("")).toBe(text);
        for (const window of windows) {
          const { words, rows } = tokeniseWindow(window, tokenizer);
          const { start, end } = window.chunk;
          const own = words.filter((word) => word.start >= start && word.start < end);
          expect(own.map((word) => visible(text.slice(word.start, word.end))).join("")).toBe(
            visible(text.slice(start, end)),
          );
          expect(rows.tokenId.length).toBeLessThanOrEqual(maxTokens);
        }
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test("a window opens with the sentence before its chunk", () => {
  const text = Array.from({ length: 200 }, (_, index) => `This is sentence ${index}.`).join(" ");
  const [first, second] = planWindows(text, tokenizer, 512);
  expect(second.sentences[0]).toEqual(first.sentences.at(-1));
  expect(second.sentences[1].start).toBe(second.chunk.start);
});

test("the name of a special token is ordinary text", () => {
  const { rows } = tokeniseWindow(planWindows("a [SEP] b [CLS]", tokenizer, 512)[0], tokenizer);
  expect(rows.tokenId.filter((id) => id === tokenizer.opening || id === tokenizer.closing)).toHaveLength(2);
});

test("a shared surname does not chain two people together", () => {
  const window = (...entities) => ({
    mentions: entities.flatMap((names, entity) => names.map((name) => ({ name, entity }))),
  });
  const fullest = linkNames([
    window(["Marie Curie", "Curie"]),
    window(["Marie Curie", "Curie"]),
    window(["Pierre Curie", "Curie"]),
  ]);
  expect(["Curie", "Marie Curie", "Pierre Curie"].map(fullest)).toEqual([
    "Marie Curie",
    "Marie Curie",
    "Pierre Curie",
  ]);
});
