import { expect } from "vitest";
import { gradients } from "../../src/tensor/gradients.ts";
import { seededRandom } from "../../src/tensor/random.ts";
import { compute, floatFeed, openSession, run } from "../../src/tensor/session.ts";

export function randomValues(shape, random, low = -1, high = 1) {
  const length = shape.reduce((a, b) => a * b, 1);
  return floatFeed(
    Float32Array.from({ length }, () => low + (high - low) * random()),
    shape,
  );
}

/** Compares the gradient of `loss` with central differences, at up to `probes` elements of each variable. */
export async function expectGradients(
  loss,
  variables,
  feeds,
  { probes = 12, step = 1e-2, tolerance = 1e-2 } = {},
) {
  const names = variables.map((variable) => variable.source.name);
  const slopes = gradients(loss, variables).map((slope, index) => [`d ${names[index]}`, slope]);
  const analytic = await compute(Object.fromEntries(slopes), feeds, { threads: 1 });
  const session = await openSession({ loss }, { threads: 1 });
  const random = seededRandom(7);

  for (const name of names) {
    const { data } = feeds[name];
    const gradient = analytic[`d ${name}`];
    expect(gradient, name).toHaveLength(data.length);
    // The steepest element is always among them, so that a mostly zero gradient is really tested.
    const steepest = gradient.map(Math.abs).indexOf(Math.max(...gradient.map(Math.abs)));
    const others = Array.from({ length: probes - 1 }, () => Math.floor(random() * data.length));
    for (const index of new Set([steepest, ...others])) {
      const original = data[index];
      const lossAt = async (value) => {
        data[index] = value;
        return (await run(session, feeds)).loss.data[0];
      };
      const numeric = ((await lossAt(original + step)) - (await lossAt(original - step))) / (2 * step);
      data[index] = original;
      const allowed = tolerance * Math.max(0.2, Math.abs(gradient[steepest]));
      expect(
        Math.abs(gradient[index] - numeric),
        `${name}[${index}] is ${gradient[index]}, not ${numeric}`,
      ).toBeLessThan(allowed);
    }
  }
  await session.release();
}
