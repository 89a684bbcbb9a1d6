import { add, matmul, mul, sigmoid, sub, tanh } from "./arithmetic.ts";
import { concat, expand, flattenRows, slice, transpose, transposeMatrices } from "./shaping.ts";
import { differentiable, fixedSize, input, operator, outputOf, scalar, type Tensor } from "./Tensor.ts";

type Step = (states: Tensor[], items: Tensor[]) => { states: Tensor[]; results: Tensor[] };

/**
 * Runs `step` along the first axis of `sequences` [time, batch, …], from zero states of the given shape, and
 * stacks its results. No gradient flows through it.
 */
function scan(
  stateCount: number,
  stateShape: Tensor["shape"],
  sequences: Tensor[],
  step: Step,
  backwards = false,
): Tensor[] {
  const zeros = Array.from({ length: stateCount }, () => expand(scalar(0), stateShape));
  const placeholder = (shape: Tensor["shape"]): Tensor => ({ ...input("step", "float32", []), shape });
  const [states, items] = [
    zeros.map(() => placeholder(stateShape)),
    sequences.map(({ shape }) => placeholder(shape.slice(1))),
  ];
  const next = step(states, items);
  const attributes = {
    body: { inputs: [...states, ...items], outputs: [...next.states, ...next.results] },
    num_scan_inputs: sequences.length,
    scan_input_directions: sequences.map(() => Number(backwards)),
    scan_output_directions: next.results.map(() => Number(backwards)),
  };
  const loop = operator(
    "Scan",
    [...zeros, ...sequences],
    "float32",
    stateShape,
    attributes,
    stateCount + next.results.length,
  );
  return next.results.map(({ shape }, index) =>
    outputOf(loop, stateCount + index, "float32", [sequences[0]!.shape[0]!, ...shape]),
  );
}

/**
 * A one-way LSTM (Hochreiter and Schmidhuber, 1997), with backpropagation through time.
 * projected [batch, time, 4 · width] is each input's share of the input, forget and output gates and of the
 * candidate; recurrent is [width, 4 · width]. → [batch, time, width]
 */
export function lstm(projected: Tensor, recurrent: Tensor): Tensor {
  const width = fixedSize(recurrent, 0);
  const stateShape = [projected.shape[0]!, width];
  const swap = (x: Tensor) => transpose(x, [1, 0, 2]);
  const gatesOf = (z: Tensor) => {
    const part = (index: number) => slice(z, 1, index * width, width);
    return { i: sigmoid(part(0)), f: sigmoid(part(1)), o: sigmoid(part(2)), g: tanh(part(3)) };
  };

  const [outputs, sums, earlierOutputs, earlierCells] = scan(
    2,
    stateShape,
    [swap(projected)],
    ([h, c], [x]) => {
      const z = add(x!, matmul(h!, recurrent));
      const { i, f, o, g } = gatesOf(z);
      const cell = add(mul(f, c!), mul(i, g));
      const output = mul(o, tanh(cell));
      return { states: [output, cell], results: [output, z, h!, c!] };
    },
  ) as [Tensor, Tensor, Tensor, Tensor];

  return differentiable(swap(outputs), [projected, recurrent], (dy) => {
    const transposed = transposeMatrices(recurrent);
    const step: Step = ([laterOutput, laterCell], [dOutput, z, c]) => {
      const { i, f, o, g } = gatesOf(z!);
      const squashed = tanh(add(mul(f, c!), mul(i, g)));
      const dh = add(dOutput!, laterOutput!);
      const dc = add(laterCell!, mul(mul(dh, o), sub(1, mul(squashed, squashed))));
      const throughSigmoid = (d: Tensor, gate: Tensor) => mul(d, mul(gate, sub(1, gate)));
      const dz = concat(
        [
          throughSigmoid(mul(dc, g), i),
          throughSigmoid(mul(dc, c!), f),
          throughSigmoid(mul(dh, squashed), o),
          mul(mul(dc, i), sub(1, mul(g, g))),
        ],
        1,
      );
      return { states: [matmul(dz, transposed), mul(dc, f)], results: [dz] };
    };
    const dSums = scan(2, stateShape, [swap(dy), sums, earlierCells], step, true)[0]!;
    return [swap(dSums), matmul(transposeMatrices(flattenRows(earlierOutputs)), flattenRows(dSums))];
  });
}
