import { relationFeatures } from "../extraction/confidence.ts";
import type { Model } from "../networks/Model.ts";
import type { FloatWeight } from "../tensor/Weights.ts";

const OUTPUT_BIAS = "pair.relations.bias";

/**
 * Labels teach a network the true odds, which its old calibration would then shift. So for the given relations the
 * shift that a sparse window gets moves into the network's output bias. Every confidence stays as it was.
 */
export function absorbCalibration(model: Model, relations: ReadonlySet<string>): Model {
  const { calibration: old, ontology } = model.config;
  if (!old || !model.weights.has(OUTPUT_BIAS)) return model;
  const { shape, data } = model.weights.get(OUTPUT_BIAS) as FloatWeight;
  const [bias, calibration] = [data.slice(), { ...old }];
  const { logit: slope = 0, bias: common = 0, "crowded logit": crowdedSlope = 0 } = old;
  for (const [row, { name }] of ontology.relations.entries()) {
    if (!relations.has(name)) continue;
    const { sparse, crowded } = relationFeatures(name);
    const shift = (common + (old[sparse] ?? 0)) / slope;
    bias[row]! += shift;
    calibration[sparse] = -common;
    calibration[crowded] = (old[crowded] ?? 0) - (slope + crowdedSlope) * shift;
  }
  return {
    ...model,
    config: { ...model.config, calibration },
    weights: new Map([...model.weights, [OUTPUT_BIAS, { shape, data: bias }]]),
  };
}
