/** Starter queries for a corpus, by title. */
export function graphqlExamples(name: string): Record<string, string> {
  const corpus = `corpus: ${JSON.stringify(name)}`;
  return {
    FactsWithQuotes: `facts(${corpus}, first: 10) { nodes { subject { name } relation object { name } confidence evidence(first: 1) { nodes { quote { text } document { title } } } } }`,
    Search: `entities(${corpus}, search: "a", first: 5) { nodes { id name type aliases facts { nodes { subject { name } relation object { name } } } } }`,
    Pattern: `matches(${corpus}, pattern: { type: "Person", facts: [{ relation: "FOUNDED_BY", direction: INCOMING }] }) { nodes { entity { name } facts { subject { name } } } }`,
    Extract:
      'extract(text: "Marie Curie was born in Warsaw.") { facts { subject { text } relation object { text } confidence } }',
  };
}

export function starterCypher(name: string): string {
  const literal = `'${name.replace(/['\\]/g, "\\$&")}'`;
  return `MATCH path = (:__Entity__ {corpus: ${literal}})-->(:__Entity__) RETURN path LIMIT 100`;
}
