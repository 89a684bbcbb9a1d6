import { isWide } from "../networks/encoder.ts";
import type { Model } from "../networks/Model.ts";
import { inferenceLayers, type Precision } from "../tensor/inferenceLayers.ts";
import type { Layers } from "../tensor/Layers.ts";
import { type Device, openSession } from "../tensor/session.ts";
import type { Tensor } from "../tensor/Tensor.ts";

/**
 * The tokens of one call to a network. On the CPU that is a single input, because the int8 product takes one
 * scale for all that it is given, and batch-mates would change each other's scores.
 */
const TOKEN_BUDGETS: Record<Device, number> = { cpu: 0, cuda: 16_384, webgpu: 4096 };

/** Not every card has half precision under WebGPU. */
const PRECISIONS: Record<Device, Precision> = { cpu: "int8", cuda: "float16", webgpu: "float32" };

export interface NetworkOptions {
  device: Device;
  threads?: number;
  /** The device's own, unless given. */
  precision?: Precision;
}

export function openNetwork(
  { weights, config }: Model,
  build: (layers: Layers) => Record<string, Tensor>,
  options: NetworkOptions,
) {
  const { device, threads, precision = PRECISIONS[device] } = options;
  return openSession(build(inferenceLayers(weights, precision, isWide(config.encoder))), { device, threads });
}

/** Groups inputs, in order, into the calls that suit a device, or into `leastBudget` tokens if that is more. */
export function batchesOf<T>(
  inputs: readonly T[],
  tokensOf: (input: T) => number,
  device: Device,
  leastBudget = 0,
): T[][] {
  const batches: T[][] = [];
  let room = 0;
  for (const input of inputs) {
    if (tokensOf(input) > room) {
      batches.push([]);
      room = Math.max(TOKEN_BUDGETS[device], leastBudget);
    }
    batches.at(-1)!.push(input);
    room -= tokensOf(input);
  }
  return batches;
}

const OUT_OF_MEMORY = /out of memory|failed to allocate|bad.?alloc|ALLOC_FAILED/i;

/** Runs a batch, and runs its halves in turn if the device has no room for it. */
export async function halvingOnMemory<Input, Output>(
  batch: Input[],
  run: (batch: Input[]) => Promise<Output[]>,
): Promise<Output[]> {
  try {
    return await run(batch);
  } catch (error) {
    if (batch.length < 2 || !OUT_OF_MEMORY.test((error as Error).message)) throw error;
    const half = Math.ceil(batch.length / 2);
    return [
      ...(await halvingOnMemory(batch.slice(0, half), run)),
      ...(await halvingOnMemory(batch.slice(half), run)),
    ];
  }
}
