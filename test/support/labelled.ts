/**
 * A labelled document from marked-up text: `[Ada Lovelace:Person]` is a mention, and `[Lovelace=Ada Lovelace]` another
 * of the same entity. Each fact is [subject's name, relation, object's name].
 */
export function labelled(markup, ...facts) {
  const names = [];
  const entities = [];
  let removed = 0;
  const text = markup.replace(/\[(.+?)([:=])(.+?)\]/g, (whole, name, sign, detail, index) => {
    if (sign === ":") {
      names.push(name);
      entities.push({ type: detail, mentions: [] });
    }
    const start = index - removed;
    entities[names.indexOf(sign === ":" ? name : detail)].mentions.push({ start, end: start + name.length });
    removed += whole.length - name.length;
    return name;
  });
  return {
    text,
    entities,
    facts: facts.map(([subject, relation, object]) => ({
      subject: names.indexOf(subject),
      relation,
      object: names.indexOf(object),
    })),
  };
}

export const TINY_SET = [
  labelled(
    "[Pierre Curie:Person] worked at [ESPCI:School]. [Curie=Pierre Curie] lived in [Paris:City].",
    ["Pierre Curie", "WORKED_AT", "ESPCI"],
    ["Pierre Curie", "LIVED_IN", "Paris"],
  ),
  labelled("[Maria Sklodowska:Person] lived in [Warsaw:City].", ["Maria Sklodowska", "LIVED_IN", "Warsaw"]),
  labelled("[Maria Sklodowska:Person] married [Pierre Curie:Person] in [Sceaux:City].", [
    "Maria Sklodowska",
    "SPOUSE",
    "Pierre Curie",
  ]),
  labelled("Nobody lives here."),
];
