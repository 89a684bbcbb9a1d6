export const ONTOLOGY = {
  types: ["Person", "Place"],
  relations: [{ name: "VISITED" }, { name: "SPOUSE", symmetric: true }],
};

/**
 * A document with its extraction, a sentence and a chunk for each [subject, relation, object, confidence].
 * Subjects, and the objects of SPOUSE, are people.
 */
export function statedDocument(id, statements) {
  let text = "";
  const extraction = { model: "fixture@1", chunks: [], mentions: [], facts: [], tokens: 0 };
  const entities = [];
  function mention(name, type) {
    if (!entities.includes(name)) entities.push(name);
    const start = text.length;
    text += name;
    return (
      extraction.mentions.push({
        start,
        end: text.length,
        type,
        confidence: 1,
        entity: entities.indexOf(name),
      }) - 1
    );
  }
  for (const [subjectName, relation, objectName, confidence = 0.9] of statements) {
    const start = text.length;
    text += "🎉 ";
    const subject = mention(subjectName, "Person");
    text += ` ${relation} `;
    const object = mention(objectName, relation === "SPOUSE" ? "Person" : "Place");
    text += ".";
    extraction.facts.push({ subject, relation, object, confidence, quote: { start, end: text.length } });
    text += "\n";
    extraction.chunks.push({ start, end: text.length });
  }
  return { id, title: `About ${id}`, text, extraction };
}
