import { add, addAll, div, exp, mul, sqrt, sub } from "./arithmetic.ts";
import { maximum } from "./discrete.ts";
import { operator, type Tensor } from "./Tensor.ts";

const BETA_1 = 0.9;
const BETA_2 = 0.999;
const EPSILON = 1e-8;

export interface AdamState {
  weight: Tensor;
  /** The running mean of the gradient, over 1 − β₁. Leaving that factor out saves a pass over the weights. */
  momentum: Tensor;
  /** The running mean of its square, over 1 − β₂. */
  variance: Tensor;
}

/** One update (Loshchilov and Hutter, 2019). `step` counts from 1. */
export function adamW(
  state: AdamState,
  gradient: Tensor,
  step: Tensor,
  rate: Tensor,
  weightDecay: number,
): AdamState {
  const momentum = add(mul(state.momentum, BETA_1), gradient);
  const variance = add(mul(state.variance, BETA_2), mul(gradient, gradient));
  // Restores the factor left out and corrects the bias: (1 − β) / (1 − βᵗ).
  const correction = (beta: number) => div(1 - beta, sub(1, exp(mul(step, Math.log(beta)))));
  const deviationScale = sqrt(correction(BETA_2));
  const direction = div(momentum, add(sqrt(variance), div(EPSILON, deviationScale)));
  const decayed = weightDecay === 0 ? state.weight : mul(state.weight, sub(1, mul(rate, weightDecay)));
  const weight = sub(decayed, mul(direction, div(mul(rate, correction(BETA_1)), deviationScale)));
  return { weight, momentum, variance };
}

/** Scales the gradients down together so that their joint norm is at most `limit`. */
export function clipGradients(
  gradients: readonly Tensor[],
  limit: number,
): { clipped: Tensor[]; norm: Tensor } {
  const [first, ...others] = gradients.map((g) =>
    operator("ReduceSumSquare", [g], g.type, [], { keepdims: 0 }),
  );
  const norm = sqrt(addAll(first!, ...others));
  const scale = div(limit, maximum(norm, limit));
  return { clipped: gradients.map((gradient) => mul(gradient, scale)), norm };
}

/** The share of the peak learning rate at `step`, from 1: a linear rise over the warm-up, then a linear fall. */
export function warmUpAndDecay(step: number, steps: number, warmUpShare: number): number {
  const warmUp = Math.max(1, Math.round(steps * warmUpShare));
  return Math.min(step / warmUp, (steps - step + 1) / (steps - warmUp + 1));
}
