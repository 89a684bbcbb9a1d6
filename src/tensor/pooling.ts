import { add, div, matmul, mul, sub } from "./arithmetic.ts";
import { equal, largest, maximum } from "./discrete.ts";
import { sum, unsqueeze } from "./shaping.ts";
import { differentiable, type Tensor } from "./Tensor.ts";
import { MASKED } from "./transformer.ts";

/** For each row of masks [batch, k, n], the mean of the rows of x [batch, n, width] that it marks. → [batch, k, width] */
export function meanPool(x: Tensor, masks: Tensor): Tensor {
  return matmul(div(masks, maximum(sum(masks, [-1]), 1)), x);
}

/** The maximum of the rows of x [batch, n, width] that mask [batch, n] marks, or zero if none. → [batch, 1, width] */
export function maxPool(x: Tensor, mask: Tensor): Tensor {
  const marked = unsqueeze(mask, -1);
  const masked = add(x, mul(sub(1, marked), MASKED));
  const best = largest(masked, 1);
  return differentiable(mul(best, largest(marked, 1)), [x], (dy) => {
    const winners = mul(equal(masked, best), marked);
    return [mul(winners, div(dy, maximum(sum(winners, [1]), 1)))];
  });
}
