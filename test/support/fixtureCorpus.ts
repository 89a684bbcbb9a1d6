import { newQueue } from "./queue.ts";
import { statedDocument } from "./statedDocument.ts";

/** A new corpus of ready-made extractions, by document id, to be used through a client of the API. */
export async function fixtureCorpus({ ask, send }, documents) {
  const queue = newQueue();
  const { corpus } = queue;
  const put = (some) =>
    queue.ingest(
      ...Object.entries(some).map(([id, each]) =>
        Array.isArray(each) ? statedDocument(id, each) : statedDocument(id, each.statements, each),
      ),
    );
  await put(documents);
  /** Gives the corpus to the first field of an operation. */
  const inCorpus = (field) =>
    field.replace(
      /^(\w+)(\(?)/,
      (_, name, bracket) => `${name}(corpus: ${JSON.stringify(corpus)}${bracket ? ", " : ")"}`,
    );
  const only = (data) => Object.values(data)[0];
  const query = async (field) => only(await ask(`{ ${inCorpus(field)} }`));
  const entity = async (name, type) =>
    (
      await query(
        `entities(search: ${JSON.stringify(name)}, type: ${JSON.stringify(type ?? null)}) { nodes { id name type aliases } }`,
      )
    ).nodes[0];
  const allFacts = async () =>
    (
      await query(
        "facts { nodes { id subject { name } relation object { name } evidence { nodes { id } } } }",
      )
    ).nodes;
  const spell = ({ subject, relation, object }) => `${subject.name} ${relation} ${object.name}`;
  return {
    ...{ queue, corpus, put, query, entity },
    mutate: async (field) => only(await ask(`mutation { ${inCorpus(field)} }`)),
    refusal: async (field, kind = "mutation") =>
      (await send(`${kind} { ${inCorpus(field)} }`)).errors?.[0].extensions.code,
    facts: async () => (await allFacts()).map(spell).sort(),
    fact: async (words) => (await allFacts()).find((fact) => spell(fact) === words),
    names: async (type) =>
      (await query(`entities(type: "${type}") { nodes { name } }`)).nodes.map(({ name }) => name).sort(),
    async span(id, words) {
      const start = (await query(`document(id: "${id}") { text }`)).text.indexOf(words);
      return `start: ${start}, end: ${start + words.length}`;
    },
  };
}
