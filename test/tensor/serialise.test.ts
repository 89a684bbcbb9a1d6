import { expect, test } from "vitest";
import { add } from "../../src/tensor/arithmetic.ts";
import { compute, scalarFeed } from "../../src/tensor/session.ts";
import { input } from "../../src/tensor/Tensor.ts";

test("a graph as deep as a large encoder's training step runs", async () => {
  const depth = 4000;
  const step = input("step", "float32", []);
  let sum = step;
  for (let count = 1; count < depth; count++) sum = add(sum, step);
  expect(await compute({ sum }, { step: scalarFeed(2) })).toEqual({ sum: Float32Array.of(2 * depth) });
});
