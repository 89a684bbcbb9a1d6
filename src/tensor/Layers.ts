import type { Tensor } from "./Tensor.ts";

/** How a weight starts when there is none to load: uniform around `mean`, with this standard deviation. */
export interface Initialisation {
  mean?: number;
  deviation?: number;
}

/**
 * What a network is written against. One implementation builds its training graph and another its fused
 * inference graph. A layer's weights are `NAME.weight` and `NAME.bias`.
 */
export interface Layers {
  parameter(name: string, shape: number[], initialisation?: Initialisation): Tensor;
  /** Rows of a table that training leaves as it is. */
  frozenEmbedding(name: string, indices: Tensor): Tensor;
  linear(name: string, x: Tensor, outputs: number, initialBias?: number): Tensor;
  /** Layer normalisation of x + residual. */
  addAndNormalise(name: string, x: Tensor, residual: Tensor, epsilon: number): Tensor;
  /** x [batch, n, width]; present [batch, n] is 0 at padding. The heads are joined but not projected. */
  selfAttention(name: string, x: Tensor, heads: number, present: Tensor): Tensor;
  gelu(x: Tensor): Tensor;
  dropout(x: Tensor): Tensor;
}
