export const ONTOLOGY = {
  types: ["Person", "Place", "Organization", "Date"],
  relations: [
    { name: "VISITED" },
    { name: "SPOUSE", symmetric: true },
    { name: "FOUNDED" },
    { name: "BASED_IN", singleValued: true },
    { name: "BORN_ON", singleValued: true },
  ],
};

const TYPES = {
  SPOUSE: ["Person", "Person"],
  FOUNDED: ["Person", "Organization"],
  BASED_IN: ["Organization", "Place"],
  BORN_ON: ["Person", "Date"],
};

/**
 * A document with its extraction, a sentence and a chunk for each [subject, relation, object, confidence]. The
 * relation gives the types, unless a name is written "name:type". Each name is an entity of its own.
 */
export function statedDocument(id, statements, more = {}) {
  let text = "";
  const extraction = { model: "fixture@1", chunks: [], mentions: [], facts: [], tokens: 0 };
  const entities = [];
  function mention(written, usualType) {
    const [name, type = usualType] = written.split(/:(?=\w+$)/);
    if (!entities.includes(name)) entities.push(name);
    const start = text.length;
    text += name;
    return (
      extraction.mentions.push({
        start,
        end: text.length,
        type,
        confidence: 0.9,
        entity: entities.indexOf(name),
      }) - 1
    );
  }
  for (const [subjectName, relation, objectName, confidence = 0.9] of statements) {
    const [subjectType, objectType] = TYPES[relation] ?? ["Person", "Place"];
    const start = text.length;
    text += "🎉 ";
    const subject = mention(subjectName, subjectType);
    text += ` ${relation} `;
    const object = mention(objectName, objectType);
    text += ".";
    extraction.facts.push({ subject, relation, object, confidence, quote: { start, end: text.length } });
    text += "\n\n";
    extraction.chunks.push({ start, end: text.length });
  }
  return { id, title: `About ${id}`, text, extraction, ...more };
}
