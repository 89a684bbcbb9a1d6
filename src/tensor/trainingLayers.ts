import { type Adapters, adaptedAffine, adapterNames } from "./adapters.ts";
import { add, affine, gelu } from "./arithmetic.ts";
import { inferenceLayers } from "./inferenceLayers.ts";
import type { Initialisation, Layers } from "./Layers.ts";
import type { Random } from "./random.ts";
import type { Device } from "./session.ts";
import { fixedSize, input, type Tensor } from "./Tensor.ts";
import { attention, layerNorm } from "./transformer.ts";
import { type Weight, type Weights, weightConstant } from "./Weights.ts";

/** A trainable weight: an input of the graph, and the value that it starts from. */
export interface Variable {
  name: string;
  tensor: Tensor;
  initial: Weight;
}

/** Layers with gradients. `variables` fills up as the network is built; what `weights` lacks starts afresh. */
export function trainingLayers(
  weights: Weights,
  random: Random,
  dropout: Layers["dropout"],
  { adapters, device }: { adapters?: Adapters; device?: Device } = {},
): { layers: Layers; variables: Variable[] } {
  const variables: Variable[] = [];

  function variable(name: string, shape: number[], { mean = 0, deviation = 0 }: Initialisation = {}): Tensor {
    const length = shape.reduce((a, b) => a * b);
    const draw = () => mean + (2 * random() - 1) * Math.sqrt(3) * deviation;
    const initial = weights.get(name) ?? { shape, data: Float32Array.from({ length }, draw) };
    const tensor = input(name, "float32", shape);
    variables.push({ name, tensor, initial });
    return tensor;
  }

  const frozen = (name: string) => (adapters?.covers(name) ? weights.get(name) : undefined);

  function parameter(name: string, shape: number[], initialisation?: Initialisation): Tensor {
    const weight = frozen(name);
    return weight ? weightConstant(weight) : variable(name, shape, initialisation);
  }

  function linear(name: string, x: Tensor, outputs: number, initialBias = 0): Tensor {
    const [matrixName, inputs] = [`${name}.weight`, fixedSize(x, -1)];
    const spread = { deviation: (3 * inputs) ** -0.5 };
    const bias = () => parameter(`${name}.bias`, [outputs], { mean: initialBias });
    const matrix = frozen(matrixName);
    if (!matrix || !adapters) return affine(x, variable(matrixName, [outputs, inputs], spread), bias());
    const { down, up } = adapterNames(matrixName);
    const { rank } = adapters;
    // B starts at zero, and so the layer starts as it was.
    const [a, b] = [variable(down, [rank, inputs], spread), variable(up, [outputs, rank])];
    // Only the CPU has an 8-bit product.
    return adaptedAffine(
      x,
      device === "cpu" && "scales" in matrix ? matrix : weightConstant(matrix),
      bias(),
      a,
      b,
    );
  }

  const layers: Layers = {
    parameter,
    linear,
    gelu,
    dropout,
    frozenEmbedding: inferenceLayers(weights, "float32").frozenEmbedding,
    selfAttention: (name, x, heads, present) =>
      attention(linear(name, x, 3 * fixedSize(x, -1)), heads, present),
    addAndNormalise(name, x, residual, epsilon) {
      const width = [fixedSize(x, -1)];
      const gain = parameter(`${name}.weight`, width, { mean: 1 });
      return layerNorm(add(x, residual), gain, parameter(`${name}.bias`, width), epsilon);
    },
  };
  return { layers, variables };
}
