import { type CorpusOntology, labelsOf } from "../resolution/CorpusOntology.ts";
import { type Corpus, inCorpus, readRules, reviseCorpus } from "./corpora.ts";
import type { Database } from "./Database.ts";
import { checkOntology } from "./labels.ts";
import { outdateCorpus } from "./outdated.ts";
import { settle } from "./settle.ts";

/** The parts of an ontology that the graph depends on. */
const effectOf = ({ isOwn, types, relations }: CorpusOntology) =>
  JSON.stringify([
    isOwn,
    types.map(({ name, terms }) => [name, terms]),
    relations.map(({ name, symmetric, subjectTypes, objectTypes }) => [
      name,
      symmetric,
      subjectTypes,
      objectTypes,
    ]),
  ]);

/** Changes a corpus's threshold or ontology, and returns once its graph follows. No model runs. */
export async function configureCorpus(
  database: Database,
  name: string,
  change: (old: CorpusOntology) => { threshold?: number; ontology?: CorpusOntology },
): Promise<void> {
  await inCorpus(database, name, async (transaction, corpus: Corpus) => {
    const old = (await readRules(transaction, corpus)).ontology;
    const { threshold = corpus.threshold, ontology = old } = change(old);
    checkOntology(labelsOf(ontology));
    await reviseCorpus(transaction, corpus, { threshold, ontology: JSON.stringify(ontology) });
    if (threshold !== corpus.threshold || effectOf(ontology) !== effectOf(old))
      await outdateCorpus(transaction, name);
  });
  await settle(database, name);
}
