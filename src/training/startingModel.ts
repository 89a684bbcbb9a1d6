import { loadEncoder } from "../networks/loadEncoder.ts";
import { type Model, NetworkConfig } from "../networks/Model.ts";
import { findModel, loadModel } from "../networks/modelFolder.ts";
import type { Ontology } from "../networks/Ontology.ts";
import { validate } from "../parseJson.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { LabelledDocument } from "./LabelledDocument.ts";
import { WIKIDATA_RELATIONS } from "./wikidataRelations.ts";

export const DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2";

/** Below this share of overlapping mentions, the overlaps are slips in the labelling. */
const NESTING_SHARE = 0.02;

/** A pretrained encoder, with new heads; or a trained model, to train further. */
export type Start = { encoder: string; network?: Partial<NetworkConfig> } | { model: string };

function ontologyOf(documents: readonly LabelledDocument[]): Ontology {
  const types = documents.flatMap(({ entities }) =>
    entities.flatMap(({ type, mentions }) => mentions.map((mention) => mention.type ?? type)),
  );
  const relations = documents.flatMap(({ facts }) => facts.map(({ relation }) => relation));
  return {
    types: [...new Set(types)].sort(),
    relations: [...new Set(relations)]
      .sort()
      .map((name) => WIKIDATA_RELATIONS.find((known) => known.name === name) ?? { name }),
  };
}

function hasNestedMentions(documents: readonly LabelledDocument[]): boolean {
  let [all, overlapping] = [0, 0];
  for (const { entities } of documents) {
    const mentions = entities
      .flatMap((entity) => entity.mentions)
      .sort((a, b) => a.start - b.start || a.end - b.end);
    all += mentions.length;
    overlapping += mentions.filter((mention, index) => {
      const next = mentions[index + 1];
      return next && next.start < mention.end && (next.start !== mention.start || next.end !== mention.end);
    }).length;
  }
  return overlapping > NESTING_SHARE * all;
}

export async function startingModel(
  start: Start,
  name: string,
  documents: readonly LabelledDocument[],
): Promise<Model> {
  const ontology = ontologyOf(documents);
  if (ontology.types.length === 0 || ontology.relations.length === 0) {
    throw new SpangraphError(
      "NOTHING_TO_LEARN",
      "The training data needs at least one mention and one fact; check its format.",
    );
  }
  if ("encoder" in start) {
    const settings = { architecture: "smhs", ...start.network };
    const network = validate(
      NetworkConfig,
      settings,
      "SETTING_INVALID",
      `The settings of ${settings.architecture}`,
    );
    const { config: encoder, tokenizer, weights } = await loadEncoder(start.encoder);
    const nestedMentions = hasNestedMentions(documents);
    return {
      config: { name, encoder, network, ontology, threshold: 0.5, nestedMentions },
      tokenizer,
      weights,
    };
  }

  const model = await loadModel(findModel(start.model));
  const labelsOf = ({ types, relations }: Ontology) => [
    ...types.map((type) => `type ${type}`),
    ...relations.map((relation) => `relation ${relation.name}`),
  ];
  const known = new Set(labelsOf(model.config.ontology));
  const unknown = labelsOf(ontology).find((label) => !known.has(label));
  if (unknown) {
    throw new SpangraphError(
      "LABEL_UNKNOWN",
      `The model ${start.model} has no ${unknown}; start from an encoder to learn new labels.`,
    );
  }
  return { ...model, config: { ...model.config, name } };
}
