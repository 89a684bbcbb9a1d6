import { readFile, rename, writeFile } from "node:fs/promises";
import { z } from "zod";
import { SpangraphError } from "../SpangraphError.ts";
import { cast } from "../tensor/discrete.ts";
import { compute } from "../tensor/session.ts";
import { constant } from "../tensor/Tensor.ts";
import type { Weight, Weights } from "../tensor/Weights.ts";

/** An int8 matrix NAME keeps its scales in NAME:scales. */
const SCALES = ":scales";

const Header = z
  .object({ __metadata__: z.record(z.string(), z.string()).default({}) })
  .catchall(
    z.object({ dtype: z.string(), shape: z.array(z.int()), data_offsets: z.tuple([z.int(), z.int()]) }),
  );

export interface Safetensors {
  weights: Weights;
  metadata: Record<string, string>;
}

async function parse(file: Buffer): Promise<Safetensors> {
  const dataStart = 8 + Number(file.readBigUInt64LE(0));
  const { __metadata__: metadata, ...entries } = Header.parse(
    JSON.parse(file.toString("utf8", 8, dataStart)),
  );

  function bytesOf(name: string): ArrayBufferLike {
    const [start, end] = entries[name]!.data_offsets;
    if (dataStart + end > file.length) throw new Error("it is cut short");
    // A copy, because the data need not be aligned.
    return new Uint8Array(file.subarray(dataStart + start, dataStart + end)).buffer;
  }

  const weights = new Map<string, Weight>();
  for (const [name, { dtype, shape }] of Object.entries(entries)) {
    if (name.endsWith(SCALES)) continue;
    if (dtype === "F32") {
      weights.set(name, { shape, data: new Float32Array(bytesOf(name)) });
    } else if (dtype === "I8") {
      weights.set(name, {
        shape,
        data: new Int8Array(bytesOf(name)),
        scales: new Float32Array(bytesOf(name + SCALES)),
      });
    } else if (dtype === "F16" || dtype === "BF16") {
      const half = constant(dtype === "F16" ? "float16" : "bfloat16", new Uint16Array(bytesOf(name)), shape);
      weights.set(name, { shape, ...(await compute({ data: cast(half, "float32") })) });
    }
  }
  return { weights, metadata };
}

/** Reads the weights of a safetensors file. Integer buffers, such as position ids, are left out. */
export async function readSafetensors(path: string): Promise<Safetensors> {
  try {
    return await parse(await readFile(path));
  } catch (cause) {
    throw new SpangraphError(
      "MODEL_INVALID",
      `${path} is not a readable safetensors file; restore or remove it.`,
      { cause },
    );
  }
}

/** Replaces the file in one step, so that a crash leaves the old one whole. */
export async function writeSafetensors(path: string, { weights, metadata }: Safetensors): Promise<void> {
  const header: Record<string, unknown> = { __metadata__: metadata };
  const parts: Uint8Array[] = [];
  let offset = 0;
  function append(name: string, shape: number[], data: Weight["data"]): void {
    const dtype = data instanceof Int8Array ? "I8" : "F32";
    header[name] = { dtype, shape, data_offsets: [offset, offset + data.byteLength] };
    parts.push(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    offset += data.byteLength;
  }
  for (const [name, weight] of weights) {
    append(name, weight.shape, weight.data);
    if ("scales" in weight) append(name + SCALES, [weight.scales.length], weight.scales);
  }
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length));
  await writeFile(`${path}.partial`, [length, json, ...parts]);
  await rename(`${path}.partial`, path);
}
