import { existsSync } from "node:fs";
import { SpangraphError } from "../SpangraphError.ts";
import { matmul } from "./arithmetic.ts";
import { type Device, floatFeed, openSession, run } from "./session.ts";
import { input } from "./Tensor.ts";

export type DeviceChoice = Device | "auto";

export const REMEDIES: Record<Device, string> = {
  cpu: "reinstall onnxruntime-node",
  cuda: "install ONNX Runtime's CUDA provider (docs/devices.md) or use --device cpu",
  webgpu: "install the GPU's driver and, on Linux, a Vulkan loader, or use --device cpu",
};

/** On Linux a GPU shows as one of these. Without any, probing would only print the drivers' warnings. */
const GPU_FILES = ["/dev/nvidiactl", "/dev/dri", "/dev/dxg"];

/** Times a chain of matrix products, in milliseconds. Rejects where the device does not work. */
export async function probe(device: Device): Promise<number> {
  const size = 512;
  const x = input("x", "float32", [size, size]);
  const session = await openSession({ y: Array.from({ length: 8 }, () => x).reduce(matmul) }, { device });
  try {
    const feeds = { x: floatFeed(new Float32Array(size * size), [size, size]) };
    await run(session, feeds);
    const start = performance.now();
    await run(session, feeds);
    return performance.now() - start;
  } finally {
    await session.release();
  }
}

/** A named device must work. `auto` takes CUDA, then WebGPU, then the CPU. */
export async function chooseDevice(choice: DeviceChoice): Promise<Device> {
  if (choice === "cpu") return choice;
  if (choice !== "auto") {
    await probe(choice).catch((cause: unknown) => {
      throw new SpangraphError(
        "DEVICE_UNAVAILABLE",
        `The device ${choice} is not available; ${REMEDIES[choice]}.`,
        { cause },
      );
    });
    return choice;
  }
  if (process.platform === "linux" && !GPU_FILES.some(existsSync)) return "cpu";
  const timeOn = (device: Device) => probe(device).catch(() => undefined);
  if ((await timeOn("cuda")) !== undefined) return "cuda";
  // WebGPU also runs on software renderers and weak integrated cards, and the CPU's int8 path is at least
  // twice as fast as this float probe.
  const webgpu = await timeOn("webgpu");
  return webgpu !== undefined && 3 * webgpu < (await probe("cpu")) ? "webgpu" : "cpu";
}
