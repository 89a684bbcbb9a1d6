import { add } from "./arithmetic.ts";
import { scalar, type Tensor } from "./Tensor.ts";

/** The gradient of a scalar with respect to each of `variables`; undefined for one that it does not depend on. */
export function gradients(loss: Tensor, variables: readonly Tensor[]): (Tensor | undefined)[] {
  const order = new Set<Tensor>();
  function visit(tensor: Tensor): void {
    if (order.has(tensor)) return;
    tensor.derivative?.inputs.forEach(visit);
    order.add(tensor);
  }
  visit(loss);

  // Gradients that no variable needs are built too, and dropped when the graph is serialised.
  const found = new Map([[loss, scalar(1)]]);
  for (const tensor of [...order].reverse()) {
    const { derivative } = tensor;
    derivative?.pullback(found.get(tensor)!).forEach((gradient, index) => {
      const operand = derivative.inputs[index]!;
      const earlier = found.get(operand);
      found.set(operand, earlier ? add(earlier, gradient) : gradient);
    });
  }
  return variables.map((variable) => found.get(variable));
}
