import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sentences } from "../../src/documents/sentences.ts";
import { words } from "../../src/documents/words.ts";
import { awkwardText, visible } from "../support/awkwardText.ts";

const split = (text) =>
  Array.from(sentences(text), (sentence) => text.slice(sentence.words[0].start, sentence.words.at(-1).end));

test("each CJK character, mark and emoji is a word, and accents stay with their letters", () => {
  const found = Array.from(words("Zoe\u0308's 👩‍👩‍👧🇵🇱 [SEP] 北京2008"), ({ text }) => text);
  expect(found).toEqual(["Zoe\u0308", "'", "s", "👩‍👩‍👧", "🇵🇱", "[", "SEP", "]", "北", "京", "2008"]);
});

test("abbreviations and hard wraps do not end a sentence", () => {
  const first = "🎉 Dr. Clarence King was the head of the U.S. Geological\r\nSurvey.";
  expect(split(`${first} He was a geologist.`)).toEqual([first, "He was a geologist."]);
});

test.each([
  [['She called it "a start". ...', "The rest came later."]],
  [["It cost 3.5 million at Amazon.com, e.g. on Jan. 5 at No. 10.", '"Why?" she asked.']],
  [['He said "Stop."', "(It was Nobel Inc. (a maker of oil) that paid.)", "J. K. Rowling did not."]],
])("%j", (expected) => {
  expect(split(expected.join(" "))).toEqual(expected);
});

test("headings and list items stand alone", () => {
  const lines = [
    "Early Life",
    "Marie Curie was born in Warsaw, and she lived there until she was twenty-four.",
    "- Paris",
    "- Passy",
  ];
  expect(split(lines.join("\n"))).toEqual(lines);
});

test("Chinese sentences end at their own full stop", () => {
  expect(split("她生于华沙。她住在巴黎。")).toEqual(["她生于华沙。", "她住在巴黎。"]);
});

test("every visible character is in exactly one word of one sentence", () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const all = [...sentences(text)].flatMap((sentence) => sentence.words);
      expect(all).toEqual([...words(text)]);
      expect(all.map(({ start, end }) => visible(text.slice(start, end))).join("")).toBe(visible(text));
    }),
    { seed: 1, numRuns: 200 },
  );
});
