import { nearestPair } from "../../documents/findName.ts";
import { indexAt, type Span } from "../../documents/Span.ts";
import { sentences } from "../../documents/sentences.ts";
import { isStated, type LabelledDocument } from "../LabelledDocument.ts";
import { toLabelStudio } from "./labelStudio.ts";
import type { DataFile, Format } from "./readDataSet.ts";

/** Each mention by itself, and each fact between the nearest two. */
function flatten({ text, entities, facts }: LabelledDocument) {
  const own = entities.map(({ type, mentions }) =>
    mentions.map(({ start, end }) => ({ start, end, type, text: text.slice(start, end) })),
  );
  const mentions = own.flat().sort((a, b) => a.start - b.start || b.end - a.end);
  const pairs = facts.flatMap(({ subject, relation, object }) => {
    const pair = nearestPair(own[subject]!, own[object]!);
    return pair ? [{ subject: pair[0], relation, object: pair[1] }] : [];
  });
  return { mentions, pairs };
}

function tokenise(text: string) {
  const sents = Array.from(sentences(text), ({ words }) => words);
  const starts = sents.flat().map(({ start }) => start);
  const place = ({ start, end }: Span) => ({
    start: indexAt(starts, start),
    end: indexAt(starts, end - 1) + 1,
  });
  return { sents: sents.map((words) => words.map((word) => word.text)), place };
}

function spert(document: LabelledDocument, keep = <T extends Span>(mentions: T[]) => mentions) {
  const { sents, place } = tokenise(document.text);
  const { mentions: all, pairs } = flatten(document);
  const mentions = keep(all);
  const relations = pairs.map(({ subject, relation, object }) => ({
    head: mentions.indexOf(subject),
    tail: mentions.indexOf(object),
    type: relation,
  }));
  return {
    tokens: sents.flat(),
    entities: mentions.map((mention) => ({ ...place(mention), type: mention.type })),
    relations: relations.filter(({ head, tail }) => head >= 0 && tail >= 0),
  };
}

/** Tags cannot nest, so a mention inside another is left out. */
function conll04(document: LabelledDocument) {
  const { entities, ...record } = spert(document, (mentions) =>
    mentions.filter((mention, index) => mentions.slice(0, index).every(({ end }) => end <= mention.start)),
  );
  const tags = record.tokens.map(() => "O");
  for (const { start, end, type } of entities) {
    tags.fill(`I-${type}`, start, end);
    tags[end - 1] = `L-${type}`;
    tags[start] = `${end - start === 1 ? "U" : "B"}-${type}`;
  }
  return { ...record, tags };
}

function docred({ title, text, entities, facts }: LabelledDocument) {
  const { sents, place } = tokenise(text);
  const firsts = sents.map((_, index) => sents.slice(0, index).flat().length);
  const vertexSet = entities.map(({ type, mentions }) =>
    mentions.map((mention) => {
      const { start, end } = place(mention);
      const sent_id = indexAt(firsts, start);
      return {
        name: text.slice(mention.start, mention.end),
        sent_id,
        pos: [start - firsts[sent_id]!, end - firsts[sent_id]!],
        type,
      };
    }),
  );
  return {
    title,
    sents,
    vertexSet,
    labels: facts.map(({ subject, relation, object }) => ({
      h: subject,
      r: relation,
      t: object,
      evidence: [],
    })),
  };
}

function semeval(documents: readonly LabelledDocument[]): string {
  const records = documents.flatMap((document) =>
    flatten(document).pairs.map(({ subject, relation, object }) => {
      const tags = [subject, object]
        .sort((a, b) => a.start - b.start)
        .flatMap(({ start, end }, index) => [
          { at: start, tag: `<e${index + 1}>` },
          { at: end, tag: `</e${index + 1}>` },
        ]);
      const marked = tags
        .sort((a, b) => a.at - b.at)
        .reduceRight((text, { at, tag }) => text.slice(0, at) + tag + text.slice(at), document.text);
      return `"${marked.replace(/\s+/g, " ")}"\n${relation}(${subject.start <= object.start ? "e1,e2" : "e2,e1"})\nComment:\n\n`;
    }),
  );
  return records.map((record, index) => `${index + 1}\t${record}`).join("");
}

function brat(document: LabelledDocument, index: number): DataFile[] {
  const { mentions, pairs } = flatten(document);
  const points = (offset: number) => [...document.text.slice(0, offset)].length;
  const label = (name: string) => name.replace(/\s/g, "_");
  const lines = [
    ...mentions.map(
      ({ start, end, type, text }, number) =>
        `T${number + 1}\t${label(type)} ${points(start)} ${points(end)}\t${text.replace(/\s/g, " ")}\n`,
    ),
    ...pairs.map(
      ({ subject, relation, object }, number) =>
        `R${number + 1}\t${label(relation)} Arg1:T${mentions.indexOf(subject) + 1} Arg2:T${mentions.indexOf(object) + 1}\n`,
    ),
  ];
  const stem = `passage-${String(index + 1).padStart(6, "0")}`;
  return [
    { name: `${stem}.txt`, content: document.text },
    { name: `${stem}.ann`, content: lines.join("") },
  ];
}

const RECORDS = {
  docred,
  conll04,
  spert: (document: LabelledDocument) => spert(document),
  "label-studio": toLabelStudio,
  triples: (document: LabelledDocument) => ({
    text: document.text,
    triple_list: flatten(document).pairs.map(({ subject, relation, object }) => [
      subject.text,
      relation,
      object.text,
    ]),
  }),
  nyt(document: LabelledDocument) {
    const { mentions, pairs } = flatten(document);
    const relationMentions = pairs.map(({ subject, relation, object }) => ({
      em1Text: subject.text,
      em2Text: object.text,
      label: relation,
    }));
    return {
      sentText: document.text,
      relationMentions,
      entityMentions: mentions.map(({ text, type }) => ({ text, label: type })),
    };
  },
  duie: (document: LabelledDocument) => ({
    text: document.text,
    spo_list: flatten(document).pairs.map(({ subject, relation, object }) => ({
      subject: subject.text,
      subject_type: subject.type,
      predicate: relation,
      object: { "@value": object.text },
      object_type: { "@value": object.type },
    })),
  }),
};

const asLines = (records: readonly object[]) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Only our own format can say that a fact is false, or that a passage is partly labelled. The others get the true facts. */
export function writeDataSet(format: Format, labelled: readonly LabelledDocument[]): DataFile[] {
  if (format === "spangraph") return [{ name: "annotations.jsonl", content: asLines(labelled) }];
  const documents = labelled.map((document) => ({ ...document, facts: document.facts.filter(isStated) }));
  if (format === "brat") return documents.flatMap(brat);
  if (format === "semeval") return [{ name: "annotations.txt", content: semeval(documents) }];
  const records = documents.map((document) => RECORDS[format](document));
  const isLines = format === "nyt" || format === "duie";
  return [
    {
      name: isLines ? "annotations.jsonl" : "annotations.json",
      content: isLines
        ? asLines(records)
        : `[\n${records.map((record) => JSON.stringify(record)).join(",\n")}\n]\n`,
    },
  ];
}
