import { classifyRelation } from "../../extraction/classifyRelation.ts";
import type { Extractor } from "../../extraction/Extractor.ts";
import { presentExtraction } from "../../extraction/presentExtraction.ts";
import { requireCorpus } from "../../graph/corpora.ts";
import { activateModel, findRegistered, type RegisteredModel, rollBack } from "../../graph/models.ts";
import type { ModelRecord } from "../../jobs/retrainClaim.ts";
import type { NetworkConfig } from "../../networks/Model.ts";
import { SpangraphError } from "../../SpangraphError.ts";
import { mayUse } from "../authorise.ts";
import type { Context } from "../createContext.ts";
import type { Resolvers } from "../resolverTypes.generated.ts";
import { checkConfidence, checkLength, checkRange, fromEnum } from "./checks.ts";

// In UTF-16 code units. `extract` goes ahead of ingestion, so it must stay a matter of seconds.
const MAX_EXTRACT_LENGTH = 500_000;
const MAX_CLASSIFY_LENGTH = 10_000;
const MAX_EPOCHS = 200;
const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;

export type Version = Omit<RegisteredModel, "record"> & ModelRecord;

export const toVersion = ({ record, ...model }: RegisteredModel): Version => ({
  ...model,
  ...JSON.parse(record),
});

export function describeModel({ model, device }: Extractor) {
  return {
    ...model,
    device,
    types: model.ontology.types,
    relations: model.ontology.relations.map(({ name }) => name),
  };
}

/** A caller names a model that is served or registered, and never a path. */
async function findModel({ service, settings, database, key }: Context, wanted: string): Promise<Extractor> {
  const served = [service.extractor, ...(settings.classifiers ?? [])];
  const found = served.find(({ model }) => model.name === wanted || model.version === wanted);
  if (found) return found;
  if ((await findRegistered(database, wanted)).some(({ corpus }) => mayUse(key, corpus)))
    return service.models.open(wanted);
  const names = served.map(({ model }) => JSON.stringify(model.name)).join(", ");
  throw new SpangraphError(
    "MODEL_NOT_FOUND",
    `There is no model ${JSON.stringify(wanted.slice(0, 300))}; give ${names}, or a version from a corpus's models.`,
  );
}

export const models: Resolvers = {
  Query: {
    async extract(_, args, context) {
      const { text, model, minConfidence, subject } = checkConfidence(args);
      const extractor = model == null ? context.service.extractor : await findModel(context, model);
      checkLength("text", text.length, MAX_EXTRACT_LENGTH, "send it through ingestCorpus");
      const extraction = await extractor.extract(text, { urgent: true, signal: context.signal, subject });
      return presentExtraction(text, extraction, minConfidence ?? extractor.model.threshold);
    },
    async classifyRelation(_, { model, ...question }, context) {
      const served = [context.service.extractor, ...(context.settings.classifiers ?? [])];
      const classifier =
        model == null
          ? served.find((each) => each.model.network.architecture === "pcnn")
          : await findModel(context, model);
      if (!classifier)
        throw new SpangraphError(
          "MODEL_NOT_FOUND",
          "This service has no pcnn model; start it with --classifier FOLDER.",
        );
      checkLength(
        "text",
        question.text.length,
        MAX_CLASSIFY_LENGTH,
        "send only the passage that holds the pair",
      );
      return classifyRelation(classifier, question, { urgent: true, signal: context.signal });
    },
    model: (_, __, { service }) => describeModel(service.extractor),
  },

  Mutation: {
    retrain(_, { input: { corpus, architecture, ...settings } }, { service }) {
      if (settings.epochs != null) checkRange("epochs", settings.epochs, 1, MAX_EPOCHS);
      if (settings.encoder != null && !HUB_ID.test(settings.encoder)) {
        throw new SpangraphError(
          "ENCODER_INVALID",
          `${JSON.stringify(settings.encoder.slice(0, 200))} is not a Hugging Face id; give one such as FacebookAI/roberta-base.`,
        );
      }
      return service.retrain(corpus, {
        ...settings,
        architecture: architecture && fromEnum<NetworkConfig["architecture"]>(architecture),
      });
    },
    async activateModel(_, { corpus, version }, { database }) {
      await activateModel(database, corpus, version ?? null);
      return requireCorpus(database, corpus);
    },
    async rollBackModel(_, { corpus }, { database }) {
      await rollBack(database, corpus);
      return requireCorpus(database, corpus);
    },
    reextractCorpus: (_, { corpus }, { service }) => service.reextract(corpus),
  },

  ModelVersion: {
    isActive: async ({ corpus, version }, _, { corpora }) => (await corpora.load(corpus))?.model === version,
    settings: ({ training }) => training.settings,
    seconds: ({ training }) => training.seconds,
    comparedScores: ({ activeScores }) => activeScores,
  },

  Scores: {
    byRelation: ({ byRelation }) =>
      Object.entries(byRelation).map(([relation, rates]) => ({ relation, ...rates })),
  },
};
