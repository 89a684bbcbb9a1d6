import type { Model, NetworkConfig } from "../networks/Model.ts";
import type { Ontology } from "../networks/Ontology.ts";
import { RARE } from "../networks/spans.ts";
import { dequantise } from "../tensor/quantisation.ts";

/** For a new label, an old one that it resembles, and whose weights it starts from. */
export interface Likenesses {
  types?: ReadonlyMap<string, string>;
  relations?: ReadonlyMap<string, string>;
}

/** Each output layer, with a name for each of its rows. */
function outputRows(
  architecture: NetworkConfig["architecture"],
  types: string[],
  relations: string[],
): Record<string, string[]> {
  const named = relations.map((name) => `relation ${name}`);
  if (architecture === "pcnn")
    return { "pcnn.classes": ["none", ...named.flatMap((name) => [name, `reversed ${name}`])] };
  return {
    "span.types": types,
    "pair.relations": architecture === "smhs" ? [...named, "coreference"] : named,
  };
}

/** The model with outputs for another ontology. A label that it knew keeps its weights, and a new one starts unlikely. */
export async function relabel(model: Model, ontology: Ontology, likenesses: Likenesses = {}): Promise<Model> {
  const { network, ontology: old } = model.config;
  const namesOf = ({ relations }: Ontology) => relations.map(({ name }) => name);
  const before = outputRows(network.architecture, old.types, namesOf(old));
  const after = outputRows(
    network.architecture,
    ontology.types.map((type) => likenesses.types?.get(type) ?? type),
    namesOf(ontology).map((name) => likenesses.relations?.get(name) ?? name),
  );
  const weights = new Map(model.weights);
  for (const [layer, rows] of Object.entries(after)) {
    for (const [part, fresh] of [
      ["weight", 0],
      ["bias", RARE],
    ] as const) {
      const { shape, data } = await dequantise(weights.get(`${layer}.${part}`)!);
      const width = shape[1] ?? 1;
      const grown = new Float32Array(rows.length * width).fill(fresh);
      for (const [row, name] of rows.entries()) {
        const from = before[layer]!.indexOf(name);
        if (from >= 0) grown.set(data.subarray(from * width, (from + 1) * width), row * width);
      }
      weights.set(`${layer}.${part}`, { shape: [rows.length, ...shape.slice(1)], data: grown });
    }
  }
  return { ...model, config: { ...model.config, ontology }, weights };
}
