import { expect, test } from "vitest";
import { evaluate, openExtractor, train } from "../../src/index.ts";
import { TINY_SET } from "../support/labelled.ts";
import { tinyOptions } from "../support/trainTiny.ts";

const device = process.env.TEST_DEVICE;

test.runIf(device).each([
  { name: "smhs", network: { architecture: "smhs", width: 32 } },
  { name: "smhs with adapters", network: { architecture: "smhs", width: 32 }, settings: { adapterRank: 4 } },
  { name: "smhs-paper", network: { architecture: "smhs-paper", maxWords: 2 } },
  { name: "pcnn", network: { architecture: "pcnn" } },
])("$name trains and scores on TEST_DEVICE as it does on the CPU", async ({ network, settings }) => {
  async function trainOn(each) {
    // By epoch, since devices differ in how many steps they take between reports.
    const losses = [];
    const options = await tinyOptions(TINY_SET, network, {
      ...settings,
      device: each,
      train: TINY_SET,
      epochs: 4,
    });
    await train({ ...options, onProgress: ({ epoch, loss }) => losses.splice(epoch - 1, 1, loss) });
    return losses;
  }
  const [expected, found] = [await trainOn("cpu"), await trainOn(device)];
  expect(found.map((loss, epoch) => loss / expected[epoch])).toEqual(
    expected.map(() => expect.closeTo(1, 2)),
  );

  const options = await tinyOptions(TINY_SET, network, settings);
  const { scores } = await train(options);
  const extractor = await openExtractor({ model: options.out, device, workers: 1 });
  expect(await evaluate(extractor, TINY_SET).finally(extractor.close)).toEqual(scores);
});
