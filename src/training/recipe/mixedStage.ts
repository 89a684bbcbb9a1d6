import pMap from "p-map";
import { samePlace } from "../../documents/Span.ts";
import type { Extractor } from "../../extraction/Extractor.ts";
import { seededRandom, shuffled } from "../../tensor/random.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { DEFAULT_TYPES } from "../wikidataRelations.ts";
import { withPredictions } from "../withPredictions.ts";
import { fromFacts } from "./Draft.ts";
import { inventStatements } from "./inventStatements.ts";
import { inventNames } from "./names.ts";
import { denied, withoutOpening } from "./rewrites.ts";
import { sentenceExcerpts } from "./sentenceExcerpts.ts";
import { core } from "./sets/core.ts";
import { fewRel } from "./sets/fewRel.ts";
import { fire } from "./sets/fire.ts";
import { knowledgeNet } from "./sets/knowledgeNet.ts";

/** DocRED has none of these, although its articles now and then state one. */
export const COMPANY_RELATIONS = { CHIEF_EXECUTIVE_OFFICER: 0.05, ACQUIRED_BY: 0.05, COMPETITOR_OF: 0.1 };
const MEMBERSHIPS = ["MEMBER_OF", "MEMBER_OF_SPORTS_TEAM", "MEMBER_OF_POLITICAL_PARTY", "MILITARY_BRANCH"];
const SIZES = { invented: 9000, leads: 500 };
/** One in this many of the company sentences is kept for tuning. */
const TUNING_EVERY = 10;

export interface Mixture {
  /** How far the teacher's probabilities count, beside real labels. It knows articles better than other text. */
  trust: { articles: number; sentences: number };
  fewRelPerRelation: number;
}
const USUAL: Mixture = { trust: { articles: 0.7, sentences: 0.3 }, fewRelPerRelation: 60 };

export type Mixed = Awaited<ReturnType<typeof mixedStage>>;

export interface Articles {
  complete: LabelledDocument[];
  partial: LabelledDocument[];
}

/** KnowledgeNet has one label for employees and members, so the teacher says which it is. */
function withoutMembers(document: LabelledDocument): LabelledDocument {
  const { facts } = document;
  const isMember = ({ subject, object }: (typeof facts)[number]) =>
    facts.some(
      (other) =>
        other.subject === subject &&
        other.object === object &&
        MEMBERSHIPS.includes(other.relation) &&
        (other.confidence ?? 1) > 0.4,
    );
  return {
    ...document,
    facts: facts.map((fact) =>
      fact.relation === "EMPLOYER" && isMember(fact) ? { ...fact, weight: 0 } : fact,
    ),
  };
}

/** The articles and sentences of the later stages, with what their labels leave open filled in by `teacher`. */
export async function mixedStage(
  data: string,
  { complete, partial }: Articles,
  teacher: Extractor,
  { trust, fewRelPerRelation } = USUAL,
) {
  const random = seededRandom(1);
  const names = inventNames(partial, random);
  const { types, relations } = teacher.model.ontology;
  const each = <T, Result>(items: T[], work: (item: T) => Promise<Result>) =>
    pMap(items, work, { concurrency: teacher.concurrency }) as Promise<Result[]>;
  const taught = (documents: LabelledDocument[], weight: number) =>
    each(documents, async (document) => {
      const teaching = { types, relations: relations.map(({ name }) => name), weight };
      const filled = withPredictions(document, await teacher.extract(document.text), teaching);
      return { ...filled, relationWeights: { ...COMPANY_RELATIONS, ...filled.relationWeights } };
    });

  const revised = complete.map((document) => ({ ...document, relationWeights: COMPANY_RELATIONS }));
  const filled = await taught(partial, trust.articles);
  const typed = await each(await fewRel(data, fewRelPerRelation), async ({ text, fact }) => {
    const { mentions } = await teacher.extract(text);
    const [subject, object] = [fact.subject, fact.object].map((end) =>
      mentions.find((mention) => samePlace(mention, end)),
    );
    const end = ({ start, end, type }: (typeof mentions)[number]) => ({ start, end, type });
    return subject && object
      ? [fromFacts(text, [{ ...fact, subject: end(subject), object: end(object) }], [], DEFAULT_TYPES)]
      : [];
  });
  const labelled = [...(await knowledgeNet(data, names)), ...(await core(data)), ...(await fire(data))];
  const tuning = labelled.filter((_, index) => index % TUNING_EVERY === 0);
  const tuningTexts = new Set(tuning.map(({ text }) => text));
  const untaught = labelled.filter(({ text }) => !tuningTexts.has(text));
  const companies = (await taught(untaught, trust.sentences)).map(withoutMembers);
  const excerpts = sentenceExcerpts([...revised, ...partial], 30).map((sentence) => ({
    ...sentence,
    negativeWeight: 0.1,
  }));
  const sentences = [...companies, ...(await taught([...typed.flat(), ...excerpts], trust.sentences))];
  return {
    revised,
    filled,
    names,
    tuning,
    untaught,
    companies,
    leads: [
      ...revised.flatMap(withoutOpening),
      ...shuffled(filled.flatMap(withoutOpening), random).slice(0, SIZES.leads),
    ],
    sentences: [...sentences, ...sentences.flatMap((sentence) => denied(sentence, random))],
    invented: inventStatements(SIZES.invented, names, random),
  };
}
