import { SpangraphError } from "../SpangraphError.ts";
import { type AdamState, adamW, clipGradients, warmUpAndDecay } from "./adamW.ts";
import { type Adapters, mergeAdapters } from "./adapters.ts";
import { add, mul } from "./arithmetic.ts";
import { createDropout } from "./dropout.ts";
import { gradients } from "./gradients.ts";
import type { Layers } from "./Layers.ts";
import { dequantise, quantise } from "./quantisation.ts";
import { seededRandom } from "./random.ts";
import { type Carried, packSteps, repeat } from "./repetition.ts";
import { compute, type Device, type Feeds, floatFeed, openSession, run, scalarFeed } from "./session.ts";
import { input, type Tensor } from "./Tensor.ts";
import { trainingLayers } from "./trainingLayers.ts";
import type { FloatWeight, Weights } from "./Weights.ts";

export interface OptimiserSettings {
  /** The length of the whole run, which the learning-rate schedule spans. */
  steps: number;
  learningRate(weightName: string): number;
  warmUpShare: number;
  weightDecay: number;
  /** λ, for a term λ‖θ‖² in the loss. Unlike weight decay, it passes through Adam. */
  l2Penalty?: number;
  maxGradientNorm: number;
  dropout: number;
  /** Without them, every weight is trained. */
  adapters?: Adapters;
  seed: number;
  device: Device;
  /** The device's own, unless given. It changes the speed and not the result. */
  stepsPerCall?: number;
}

/** The weights being trained and their Adam moments: all that a run needs in order to go on. */
export interface OptimiserState {
  step: number;
  tensors: Weights;
}

export interface Optimiser {
  /** Steps taken so far. */
  readonly step: number;
  readonly stepsPerCall: number;
  /** Takes a step on each of up to `stepsPerCall` batches, and returns the loss before each. */
  learn(batches: readonly Feeds[]): Promise<number[]>;
  state(): Promise<OptimiserState>;
  /** The network's weights as they now stand, the frozen ones included. */
  weights(): Promise<Weights>;
  close(): Promise<void>;
}

/** Each call ends with a copy of the whole state, except under WebGPU. A run can stop only between calls. */
const STEPS_PER_CALL: Record<Device, number> = { cpu: 4, cuda: 40, webgpu: 1 };

const updated = (name: string) => `${name}/updated`;

/** What adapters leave frozen is rounded at once, as the saved model will have it. */
async function startingWeights(given: Weights, adapters: Adapters | undefined): Promise<Weights> {
  const weights = await mergeAdapters(given, adapters?.rank);
  return new Map([
    ...weights,
    ...(await quantise(new Map([...weights].filter(([name]) => adapters?.covers(name))))),
  ]);
}

/** Compiles forward pass, backward pass, clipping and AdamW into one graph, so that a step needs no call of its own. */
export async function openOptimiser(
  buildLoss: (layers: Layers) => Tensor,
  initialWeights: Weights,
  settings: OptimiserSettings,
  resumed?: OptimiserState,
): Promise<Optimiser> {
  const random = seededRandom(settings.seed);
  const dropout = createDropout(settings.dropout, input("noise", "float32", []), random);
  const starting = await startingWeights(initialWeights, settings.adapters);
  const { layers, variables } = trainingLayers(starting, random, dropout, settings);
  const loss = buildLoss(layers);
  const slopes = gradients(
    loss,
    variables.map(({ tensor }) => tensor),
  ).map((slope, index) => {
    if (!slope) throw new Error(`The loss does not depend on ${variables[index]!.name}.`);
    return settings.l2Penalty ? add(slope, mul(variables[index]!.tensor, 2 * settings.l2Penalty)) : slope;
  });
  const { clipped, norm } = clipGradients(slopes, settings.maxGradientNorm);

  const stepNumber = input("step", "float32", []);
  const rateShare = input("rateShare", "float32", []);
  const carried: Carried[] = [];
  const current: Feeds = {};
  for (const [index, { name, tensor, initial }] of variables.entries()) {
    const names = { weight: name, momentum: `${name}/momentum`, variance: `${name}/variance` };
    const { shape } = initial;
    const state = {
      weight: tensor,
      momentum: input(names.momentum, "float32", shape),
      variance: input(names.variance, "float32", shape),
    };
    const rate = mul(rateShare, settings.learningRate(name));
    const next = adamW(state, clipped[index]!, stepNumber, rate, shape.length > 1 ? settings.weightDecay : 0);
    for (const [part, key] of Object.entries(names)) {
      const fresh = part === "weight" ? initial : { shape, data: new Float32Array(initial.data.length) };
      current[key] = floatFeed((await dequantise(resumed?.tensors.get(key) ?? fresh)).data, shape);
      carried.push({ name: key, now: state[part as keyof AdamState], next: next[part as keyof AdamState] });
    }
  }
  const { stepsPerCall = STEPS_PER_CALL[settings.device] } = settings;
  const { last, reports } =
    stepsPerCall > 1
      ? repeat(carried, [loss, norm])
      : { last: carried.map(({ next }) => next), reports: [loss, norm] };
  const updates = Object.fromEntries(carried.map(({ name }, index) => [updated(name), last[index]!]));
  const session = await openSession(
    { loss: reports[0]!, norm: reports[1]!, ...updates },
    { device: settings.device, resident: Object.keys(updates) },
  );
  let step = resumed?.step ?? 0;

  /** The runtime's Node binding cannot read a WebGPU buffer, so a graph that only copies brings them back. */
  async function download(names: string[]): Promise<Map<string, FloatWeight>> {
    const onCard = names.filter((name) => current[name]!.location !== "cpu");
    const copies = Object.fromEntries(
      onCard.map((name) => [updated(name), input(name, "float32", current[name]!.dims)]),
    );
    const copied = onCard.length > 0 ? await compute(copies, current, { device: settings.device }) : {};
    const weightOf = (name: string) => ({
      shape: [...current[name]!.dims],
      data: copied[updated(name)] ?? (current[name]!.data as Float32Array),
    });
    return new Map(names.map((name) => [name, weightOf(name)]));
  }

  return {
    get step() {
      return step;
    },

    stepsPerCall,

    async learn(batches) {
      const feeds = batches.map((batch, index) => {
        const number = step + index + 1;
        return {
          ...batch,
          step: scalarFeed(number),
          rateShare: scalarFeed(warmUpAndDecay(number, settings.steps, settings.warmUpShare)),
          noise: scalarFeed(seededRandom(settings.seed + number)()),
        };
      });
      const results = await run(session, { ...(stepsPerCall > 1 ? packSteps(feeds) : feeds[0]), ...current });
      const overflow = (results.norm!.data as Float32Array).findIndex((value) => !Number.isFinite(value));
      if (overflow >= 0) {
        throw new SpangraphError(
          "TRAINING_DIVERGED",
          `The gradient overflowed at step ${step + overflow + 1}; lower the learning rate.`,
        );
      }
      for (const [name, old] of Object.entries(current)) {
        current[name] = results[updated(name)]!;
        old.dispose();
      }
      step += batches.length;
      return [...(results.loss!.data as Float32Array)];
    },

    state: async () => ({ step, tensors: await download(Object.keys(current)) }),
    weights: async () => new Map([...starting, ...(await download(variables.map(({ name }) => name)))]),
    close: () => session.release(),
  };
}
