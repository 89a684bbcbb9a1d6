import { add, mul } from "./arithmetic.ts";
import { floor, range, remainder } from "./discrete.ts";
import { lookUp } from "./gathering.ts";
import type { Random } from "./random.ts";
import { flattenRows, reshape } from "./shaping.ts";
import { constant, fixedSize, type Tensor } from "./Tensor.ts";

/** A prime, so that any stride visits every row; small enough that index arithmetic is exact in float32. */
const POOL_ROWS = 2039;

/**
 * Dropout whose masks are rows of a fixed random pool, chosen by `noise`, a number from 0 up to 1 fed at each
 * step. ONNX's own operator keeps its random state inside the session, where a checkpoint cannot reach it.
 */
export function createDropout(rate: number, noise: Tensor, random: Random): (x: Tensor) => Tensor {
  const pools = new Map<number, Tensor>();

  function poolFor(width: number): Tensor {
    if (!pools.has(width)) {
      const masks = Float32Array.from({ length: POOL_ROWS * width }, () =>
        random() < rate ? 0 : 1 / (1 - rate),
      );
      pools.set(width, constant("float32", masks, [POOL_ROWS, width]));
    }
    return pools.get(width)!;
  }

  const draw = (below: number) => floor(mul(remainder(mul(noise, 100 + 900 * random()), 1), below));

  return (x) => {
    if (rate === 0) return x;
    const rows = remainder(range(flattenRows(x).shape[0]!), POOL_ROWS);
    const chosen = remainder(add(mul(rows, add(draw(POOL_ROWS - 1), 1)), draw(POOL_ROWS)), POOL_ROWS);
    return mul(x, reshape(lookUp(poolFor(fixedSize(x, -1)), chosen), x.shape));
  };
}
