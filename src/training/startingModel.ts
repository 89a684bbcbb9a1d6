import { loadEncoder } from "../networks/loadEncoder.ts";
import { type Model, NetworkConfig } from "../networks/Model.ts";
import { findModel, isModelFolder, loadModel } from "../networks/modelFolder.ts";
import type { Ontology, Relation } from "../networks/Ontology.ts";
import { readsEncoder } from "../networks/smhs.ts";
import { validate } from "../parseJson.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { LabelledDocument } from "./LabelledDocument.ts";
import { type Likenesses, relabel } from "./relabel.ts";
import { WIKIDATA_RELATIONS } from "./wikidataRelations.ts";

export const DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2";

/** Below this share of overlapping mentions, the overlaps are slips in the labelling. */
const NESTING_SHARE = 0.02;

/** A pretrained encoder, with new heads or those of a trained `smhs` model; or a trained model, to train further. */
export type Start = (
  | { encoder: string; network?: Partial<NetworkConfig> }
  | { encoder: string; heads: string }
  | { model: string | Model; likenesses?: Likenesses }
) & {
  /** The labels to learn. Those of the data, and of the model, unless given. */
  ontology?: Ontology;
};

export function ontologyOf(documents: readonly LabelledDocument[]): Ontology {
  const types = documents.flatMap(({ entities }) =>
    entities.flatMap(({ type, mentions }) => mentions.map((mention) => mention.type ?? type)),
  );
  const relations = documents.flatMap(({ facts }) => facts.map(({ relation }) => relation));
  // A set with types of its own may use a known relation's name between them.
  const fits = ({ subjectTypes = [], objectTypes = [] }: Relation) =>
    [subjectTypes, objectTypes].every((end) => end.some((type) => types.includes(type)));
  function describe(name: string): Relation {
    const known = WIKIDATA_RELATIONS.find((relation) => relation.name === name);
    return known && fits(known) ? known : { name, symmetric: known?.symmetric };
  }
  return {
    types: [...new Set(types)].sort(),
    relations: [...new Set(relations)].sort().map(describe),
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

const isEncoders = (weightName: string) => /^(encoder\.|letterCases)/.test(weightName);

/** One of our own models can lend its encoder to another architecture. */
async function encoderAt(source: string): ReturnType<typeof loadEncoder> {
  if (!isModelFolder(source)) return loadEncoder(source);
  const { config, tokenizer, weights } = await loadModel(source);
  return {
    config: config.encoder,
    tokenizer,
    weights: new Map([...weights].filter(([name]) => isEncoders(name))),
  };
}

/** The model with another encoder. Only the few layers that read the encoder's states have to start afresh. */
async function onEncoder(model: Model, source: string): Promise<Model> {
  const { name, network } = model.config;
  if (network.architecture !== "smhs") {
    throw new SpangraphError(
      "MODEL_INVALID",
      `The model ${name} is a ${network.architecture}, and only an smhs can lend its heads; train without --heads.`,
    );
  }
  const { config: encoder, tokenizer, weights } = await encoderAt(source);
  const heads = [...model.weights].filter(([name]) => !isEncoders(name) && !readsEncoder(name));
  return { config: { ...model.config, encoder }, tokenizer, weights: new Map([...weights, ...heads]) };
}

export async function startingModel(
  start: Start,
  name: string,
  documents: readonly LabelledDocument[],
): Promise<Model> {
  const found = ontologyOf(documents);
  if (found.types.length === 0 || found.relations.length === 0) {
    throw new SpangraphError(
      "NOTHING_TO_LEARN",
      "The training data needs at least one mention and one fact; check its format.",
    );
  }
  if ("encoder" in start && !("heads" in start)) {
    const settings = { architecture: "smhs", ...start.network };
    const network = validate(
      NetworkConfig,
      settings,
      "SETTING_INVALID",
      `The settings of ${settings.architecture}`,
    );
    const { config: encoder, tokenizer, weights } = await encoderAt(start.encoder);
    const nestedMentions = hasNestedMentions(documents);
    return {
      config: { name, encoder, network, ontology: start.ontology ?? found, threshold: 0.5, nestedMentions },
      tokenizer,
      weights,
    };
  }

  const source = "heads" in start ? start.heads : start.model;
  const model = typeof source === "string" ? await loadModel(findModel(source)) : source;
  const { types, relations } = model.config.ontology;
  const ontology = start.ontology ?? {
    types: [...new Set([...types, ...found.types])],
    relations: [
      ...relations,
      ...found.relations.filter((added) => !relations.some((known) => known.name === added.name)),
    ],
  };
  const grown =
    "heads" in start
      ? await relabel(await onEncoder(model, start.encoder), ontology)
      : await relabel(model, ontology, start.likenesses);
  // Training moves the logits, so an old calibration would no longer fit.
  return { ...grown, config: { ...grown.config, name, calibration: undefined } };
}
