import * as fc from "fast-check";

const FRAGMENTS = [
  "Marie Curie",
  "was born in",
  "Warsaw",
  "Dr.",
  "U.S.",
  ".",
  ". ",
  " ",
  " ",
  " ",
  "\n",
  "\r\n",
  "\n\n",
  "\t",
  '"',
  "(",
  "`",
  "[SEP]",
  "🎉",
  "👩‍👩‍👧",
  "Zoe\u0308",
  "北京",
  "。",
  "\u200b",
  "\u0000",
  "\ud800",
  "x".repeat(150),
  "word ".repeat(90),
];

export const awkwardText = fc
  .array(
    fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...FRAGMENTS) },
      fc.string({ unit: "binary", maxLength: 4 }),
    ),
    { maxLength: 120, size: "max" },
  )
  .map((parts) => parts.join(""));

export const visible = (text) => text.replace(/[\s\p{Cc}\p{Cf}]/gu, "");
