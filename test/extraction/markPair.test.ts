import { expect, test } from "vitest";
import { markPair } from "../../src/extraction/markPair.ts";
import { PIECES } from "../../src/networks/pcnn.ts";

// Each word is its own token.
const tokenizer = { opening: "[CLS]", closing: "[SEP]", tokenise: (word) => [word] };

function mark(text, subject, object, maxTokens = 512, orderedPairs = false) {
  const place = (name) => ({ start: text.indexOf(name), end: text.indexOf(name) + name.length });
  const rows = markPair({ text, pair: [place(subject), place(object)] }, tokenizer, {
    encoder: { maxTokens },
    network: { orderedPairs },
  });
  const pieces = PIECES.map((piece) => rows.tokenId.filter((_, index) => rows[piece][index]).join(" "));
  return [rows.tokenId.join(" "), pieces];
}

test("markers and pieces follow the text, so the input does not give away which end is the subject", () => {
  const expected = [
    "[CLS] the $ fire $ came from # a spark # . [SEP]",
    ["the", "fire", "came from", "a spark", "."],
  ];
  expect(mark("the fire came from a spark.", "fire", "a spark")).toEqual(expected);
  expect(mark("the fire came from a spark.", "a spark", "fire")).toEqual(expected);
});

test("in an ordered pair, the first marker is the subject's wherever it stands", () => {
  expect(mark("the fire came from a spark.", "a spark", "fire", 512, true)).toEqual([
    "[CLS] the # fire # came from $ a spark $ . [SEP]",
    ["the", "a spark", "came from", "fire", "."],
  ]);
});

test("a context can be empty, and one entity can lie inside the other", () => {
  expect(mark("Bank of Japan", "Japan", "Bank of Japan")).toEqual([
    "[CLS] $ Bank of # Japan $ # [SEP]",
    ["", "Bank of Japan", "", "Japan", ""],
  ]);
});

test("a long text loses what is furthest from the entities", () => {
  expect(mark("a b c d X e f g h i Y j k l", "X", "Y", 14)[0]).toBe("[CLS] c d $ X $ e i # Y # j k [SEP]");
});
