import { expect, test } from "vitest";
import { evaluate, openExtractor } from "../../src/index.ts";
import { randomSearch } from "../../src/training/randomSearch.ts";
import { labelled, TINY_SET } from "../support/labelled.ts";
import { tinyOptions, trainTiny } from "../support/trainTiny.ts";

test.each(["smhs", "smhs-paper"])(
  "%s finds nested entities and both kinds of overlap in one pass",
  async (architecture) => {
    const document = labelled("[Tokyo:City] is the seat of the [Bank of Japan:Bank].", [
      "Bank of Japan",
      "BASED_IN",
      "Tokyo",
    ]);
    const start = document.text.indexOf("Japan");
    document.entities.push({ type: "Country", mentions: [{ start, end: start + 5 }] });
    document.facts.push(
      ...[
        [1, "SERVES", 2],
        [2, "CAPITAL", 0],
        [2, "CONTAINS", 0],
      ].map(([subject, relation, object]) => ({ subject, relation, object })),
    );

    const { out, scores } = await trainTiny(
      [document, TINY_SET[1]],
      { architecture, width: 32, maxWords: 3 },
      { epochs: 25 },
    );
    expect(scores).toMatchObject({
      typed: { f1: 1, gold: 5 },
      byOverlap: { Normal: { f1: 1 }, SEO: { f1: 1 }, EPO: { f1: 1 } },
    });
    const extractor = await openExtractor({ model: out, device: "cpu" });
    expect(await evaluate(extractor, [document])).toMatchObject({ f1: 1 });
    await extractor.close();
  },
);

test("a classifier of ordered pairs learns what only their order tells, and refuses to extract", async () => {
  const text = "[Ada:Person] met [Bob:Person].";
  const both = labelled(text, ["Ada", "GREETED", "Bob"], ["Bob", "THANKED", "Ada"]);
  const { out, scores } = await trainTiny(
    [both],
    { architecture: "pcnn", orderedPairs: true },
    { epochs: 8 },
  );
  expect(scores).toMatchObject({ f1: 1, gold: 2 });
  const extractor = await openExtractor({ model: out, device: "cpu" });
  await expect(extractor.extract(both.text)).rejects.toMatchObject({ code: "MODEL_INVALID" });
  await extractor.close();
});

test("random search draws from the paper's ranges, ranks its trials, and resumes", async () => {
  const { start, ...options } = await tinyOptions(TINY_SET, {}, { epochs: 1 });
  const search = { ...options, encoder: start.encoder, trials: 3 };
  const trials = await randomSearch(search);
  expect(trials.map(({ f1 }) => f1)).toEqual(trials.map(({ f1 }) => f1).sort((a, b) => b - a));
  expect(new Set(trials.map(({ learningRate }) => learningRate)).size).toBe(3);
  for (const { learningRate, l2, kernel, gamma } of trials) {
    expect(
      [learningRate, l2].every((rate) => rate >= 1e-5 && rate <= 1e-1) &&
        kernel >= 2 &&
        kernel <= 5 &&
        gamma >= 0 &&
        gamma <= 6,
    ).toBe(true);
  }
  expect(await randomSearch({ ...search, onProgress: () => expect.unreachable() })).toEqual(trials);
});
