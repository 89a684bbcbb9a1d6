import { availableParallelism } from "node:os";
import * as ort from "onnxruntime-node";
import { serialise } from "./serialise.ts";
import type { ElementType, Tensor } from "./Tensor.ts";

// Failures arrive as exceptions; the log would repeat them on the user's terminal.
ort.env.logLevel = "fatal";

export const DEVICES = ["cpu", "cuda", "webgpu"] as const;
export type Device = (typeof DEVICES)[number];

export interface SessionOptions {
  device?: Device;
  threads?: number;
  /** Outputs that only feed the next run. WebGPU leaves them on the card. */
  resident?: readonly string[];
}

export type Feeds = Record<string, ort.Tensor>;

type Outputs = Readonly<Record<string, Tensor<Exclude<ElementType, "bfloat16">>>>;
type Values<O extends Outputs> = { [Name in keyof O]: ort.Tensor.DataTypeMap[O[Name]["type"]] };

export function floatFeed(data: Float32Array, shape: readonly number[]): ort.Tensor {
  return new ort.Tensor("float32", data, shape);
}

export function scalarFeed(value: number): ort.Tensor {
  return floatFeed(Float32Array.of(value), []);
}

export function openSession(outputs: Outputs, options: SessionOptions = {}): Promise<ort.InferenceSession> {
  const { device = "cpu", threads = availableParallelism(), resident = [] } = options;
  return ort.InferenceSession.create(serialise(outputs), {
    executionProviders: [device],
    intraOpNumThreads: threads,
    logSeverityLevel: 4,
    // Shapes differ from run to run, so a memory plan for each would only pile up.
    enableMemPattern: false,
    // Left to spin without end, a waiting thread takes the core that its partner needs once the machine is busy.
    extra: { session: { set_denormal_as_zero: "1", intra_op: { spin_duration_us: "300" } } },
    ...(device === "webgpu" && {
      preferredOutputLocation: Object.fromEntries(resident.map((name) => [name, "gpu-buffer" as const])),
    }),
  });
}

/** Runs a session on those of `feeds` that its graph reads. */
export function run(session: ort.InferenceSession, feeds: Feeds): Promise<ort.InferenceSession.ReturnType> {
  return session.run(Object.fromEntries(session.inputNames.map((name) => [name, feeds[name]!])));
}

/** Builds a graph, runs it once and lets it go. */
export async function compute<O extends Outputs>(
  outputs: O,
  feeds: Feeds = {},
  options?: SessionOptions,
): Promise<Values<O>> {
  const session = await openSession(outputs, options);
  try {
    const results = await run(session, feeds);
    return Object.fromEntries(Object.entries(results).map(([name, { data }]) => [name, data])) as Values<O>;
  } finally {
    await session.release();
  }
}
