import { join } from "node:path";
import type { ReviewKind } from "../src/curation/reviewQueue.ts";
import { overlap, type Span } from "../src/documents/Span.ts";
import { type LabelledDocument, readDataSet } from "../src/index.ts";
import type { Random } from "../src/tensor/random.ts";
import { seededRandom, shuffled } from "../src/tensor/random.ts";
import { percent } from "../src/training/modelCard.ts";
import { awaitJob, type Client, type Server } from "./server.ts";
import { importInto, type Options, retrain, score } from "./teach.ts";

const REVIEWS = 200;
const SCHEME = {
  Peop: "Person",
  Org: "Organization",
  Loc: "Location",
  Other: "Misc",
  Work_For: "EMPLOYER",
  OrgBased_In: "HEADQUARTERS_LOCATION",
  Located_In: "LOCATED_IN",
  Live_In: "RESIDENCE",
};

const RELATIONS = Object.values(SCHEME).slice(4);
const AT_ONCE = 50;

/** CoNLL04's news, with the four relations that the default model has too. */
async function readNews(data: string, part: string): Promise<LabelledDocument[]> {
  const renamed = (name: string) => SCHEME[name as keyof typeof SCHEME];
  const documents = await readDataSet("conll04", join(data, `conll04/conll04_${part}.json`));
  return documents.map(({ text, entities, facts }) => ({
    text,
    entities: entities.map((entity) => ({ ...entity, type: renamed(entity.type) })),
    facts: facts.flatMap((fact) =>
      renamed(fact.relation) ? [{ ...fact, relation: renamed(fact.relation) }] : [],
    ),
  }));
}

interface Sitting {
  ask: Client;
  corpus: string;
  /** The right answers, by text. */
  gold: Map<string, LabelledDocument>;
  /** Given if the picks are random, and not the queue's. */
  random?: Random;
}

async function nextReviews({ ask, corpus }: Sitting, kind: ReviewKind, fields: string) {
  const mutation = `mutation ($corpus: String!) { nextReviews(corpus: $corpus, kind: ${kind}, limit: ${AT_ONCE}) { ${fields} } }`;
  return (await ask(mutation, { corpus })).nextReviews;
}

const STATEMENT = "id relation subject { start end } object { start end } document { text }";
type Statement = { id: string; relation: string; subject: Span; object: Span; document: { text: string } };

/** Each review accepts or rejects one statement. */
async function reviewFacts(sitting: Sitting): Promise<void> {
  const { ask, corpus, gold, random } = sitting;
  async function review({ id, relation, subject, object, document }: Statement): Promise<void> {
    const { entities, facts } = gold.get(document.text)!;
    const isAt = (entity: number, span: Span) => overlap(entities[entity]!.mentions[0]!, span);
    const isTrue = facts.some(
      (fact) => fact.relation === relation && isAt(fact.subject, subject) && isAt(fact.object, object),
    );
    await ask(
      `mutation ($corpus: String!, $id: ID!) { ${isTrue ? "accept" : "reject"}Evidence(corpus: $corpus, id: $id) { id } }`,
      { corpus, id },
    );
  }
  if (random) {
    const { documents } = await ask(
      `query ($corpus: String!) { documents(corpus: $corpus, first: 1000) { nodes { evidence(minConfidence: 0) { nodes { ${STATEMENT} } } } } }`,
      { corpus },
    );
    const statements: Statement[] = documents.nodes.flatMap(
      ({ evidence }: { evidence: { nodes: Statement[] } }) => evidence.nodes,
    );
    for (const statement of shuffled(statements, random).slice(0, REVIEWS)) await review(statement);
    return;
  }
  for (let done = 0; done < REVIEWS; done += AT_ONCE) {
    for (const { statements } of await nextReviews(sitting, "FACT", `statements { ${STATEMENT} }`))
      await review(statements[0]);
  }
}

/** Each review labels one sentence completely. */
async function reviewPassages(sitting: Sitting): Promise<void> {
  const { ask, corpus, gold, random } = sitting;
  if (random) return importInto(ask, corpus, shuffled([...gold.values()], random).slice(0, REVIEWS));
  for (let done = 0; done < REVIEWS; done += AT_ONCE) {
    const items: { document: { text: string } }[] = await nextReviews(
      sitting,
      "PASSAGE",
      "document { text }",
    );
    await importInto(ask, corpus, [...new Set(items.map(({ document }) => gold.get(document.text)!))]);
  }
}

/** The mean over the relations, weighted by their gold facts. */
async function f1Of(
  ask: Client,
  corpus: string,
  model: string | null,
  unseen: LabelledDocument[],
): Promise<string> {
  const { byRelation } = await score(ask, corpus, model, unseen);
  const rates = RELATIONS.map((name) => byRelation[name]!);
  return percent(
    rates.reduce((total, { f1, gold }) => total + f1 * gold, 0) /
      rates.reduce((total, { gold }) => total + gold, 0),
  );
}

/** A reviewer answers from the gold labels: first what the queue picks, and in another corpus what chance does. */
export const reviewQueue =
  (kind: ReviewKind) =>
  async (server: Server, { data, dev, seeds }: Options): Promise<void> => {
    const { ask } = server;
    const [all, unseen] = [await readNews(data, "train"), await readNews(data, dev ? "dev" : "test")];
    for (let seed = 1; seed <= seeds; seed++) {
      const random = seededRandom(seed);
      const gold = new Map(
        shuffled(all, random)
          .slice(0, 600)
          .map((document) => [document.text, document]),
      );
      for (const way of ["queue", "random"]) {
        const corpus = `${kind} ${way} ${seed}`;
        await ask(
          "mutation ($corpus: String!, $ontology: OntologyInput) { updateCorpus(corpus: $corpus, ontology: $ontology) { name } }",
          { corpus, ontology: { relations: RELATIONS.map((name) => ({ name })) } },
        );
        const input = { corpus, documents: Array.from(gold.keys(), (text) => ({ text })) };
        const { ingestCorpus } = await ask(
          "mutation ($input: IngestCorpusInput!) { ingestCorpus(input: $input) { id } }",
          { input },
        );
        await awaitJob(ask, ingestCorpus.id);
        await (kind === "FACT" ? reviewFacts : reviewPassages)({
          ask,
          corpus,
          gold,
          ...(way === "random" && { random }),
        });

        if (seed === 1 && way === "queue")
          console.log(`${REVIEWS} ${kind} reviews. Before them: F1 ${await f1Of(ask, corpus, null, unseen)}`);
        const version = await retrain(server, corpus, `seed: ${seed}`);
        console.log(`  Seed ${seed}, ${way}: F1 ${await f1Of(ask, corpus, version, unseen)}`);
      }
    }
  };
