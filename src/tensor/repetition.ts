// Many steps in one call. The runtime's Node binding copies every output back from a CUDA card, so a state that
// only feeds the next step must stay inside the graph.
import * as ort from "onnxruntime-node";
import { type Feeds, floatFeed } from "./session.ts";
import { reshape, slice } from "./shaping.ts";
import { type AnyTensor, type Body, input, operator, outputOf, type Tensor } from "./Tensor.ts";

/** An input of a step, by its name, and the value that the next step has in its place. */
export interface Carried {
  name: string;
  now: Tensor;
  next: Tensor;
}

const STEPS = "repetition/steps";
const PACKED = "packed/";

/** One step's value of an input that `packSteps` has packed. */
function unpack(name: string, { shape }: AnyTensor, step: Tensor<"int64">): Tensor {
  const layouts = input(`${PACKED}${name}/layouts`, "int64", [null, 2 + shape.length]);
  const layout = operator("Gather", [layouts, step], "int64", [2 + shape.length]);
  const [start, length] = [slice(layout, 0, 0, 1), slice(layout, 0, 1, 1)];
  const sizes = shape.map((size, axis) => (typeof size === "number" ? size : slice(layout, 0, 2 + axis, 1)));
  return reshape(slice(input(`${PACKED}${name}`, "float32", [null]), 0, start, length), sizes);
}

/** Wraps a step's graph in a loop. Gives the last of each carried value, and each of `reports` for every step. */
export function repeat(
  carried: readonly Carried[],
  reports: readonly Tensor[],
): { last: Tensor[]; reports: Tensor[] } {
  const [step, goesOn] = [input("step", "int64", []), input("goesOn", "bool", [])];
  const body: Body = {
    inputs: [step, goesOn, ...carried.map(({ now }) => now)],
    outputs: [goesOn, ...carried.map(({ next }) => next), ...reports],
    standIn: (name, tensor) => (name.startsWith(PACKED) ? undefined : unpack(name, tensor, step)),
  };
  const first = carried.map(({ name, now }) => input(name, "float32", now.shape as number[]));
  const operands = [input(STEPS, "int64", []), undefined, ...first];
  const loop = operator("Loop", operands, "float32", [], { body }, carried.length + reports.length);
  const { shape: perStep } = input("report", "float32", [null]);
  return {
    last: carried.map(({ now }, index) => outputOf(loop, index, "float32", now.shape)),
    reports: reports.map((_, index) => outputOf(loop, carried.length + index, "float32", perStep)),
  };
}

/** Lays each input's values end to end, with the start, length and shape of each, since shapes vary by step. */
export function packSteps(steps: readonly Feeds[]): Feeds {
  const packed: Feeds = { [STEPS]: new ort.Tensor("int64", [steps.length], []) };
  for (const name of Object.keys(steps[0]!)) {
    const values = steps.map((feeds) => feeds[name]!);
    const data = new Float32Array(values.reduce((total, { size }) => total + size, 0));
    let end = 0;
    const layouts = values.map(({ data: own, size, dims }) => {
      data.set(own as Float32Array, end);
      end += size;
      return [end - size, size, ...dims];
    });
    packed[PACKED + name] = floatFeed(data, [data.length]);
    packed[`${PACKED}${name}/layouts`] = new ort.Tensor("int64", layouts.flat(), [
      steps.length,
      layouts[0]!.length,
    ]);
  }
  return packed;
}
