import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readDataSet } from "../../src/index.ts";
import { scratchFolder } from "../support/scratch.ts";

async function read(format, files, filter) {
  const folder = scratchFolder(files);
  const documents = await readDataSet(
    format,
    format === "brat" ? folder : join(folder, Object.keys(files)[0]),
    filter,
  ).catch((error) => {
    throw new Error(`${error.code} ${error.message.replace(`${folder}/`, "")}`);
  });
  return documents.map(({ text, entities, facts }) => {
    const names = entities.map(
      ({ type, mentions }) => `${mentions.map(({ start, end }) => text.slice(start, end)).join("|")}:${type}`,
    );
    return facts.map(({ subject, relation, object }) => `${names[subject]} ${relation} ${names[object]}`);
  });
}
const json = (...records) => ({ "set.json": JSON.stringify(records, null, 1) });
const lines = (...records) => ({
  "set.jsonl.gz": gzipSync(records.map((record) => JSON.stringify(record)).join("\r\n\r\n")),
});

const text = "Marie Curie left Łódź.";
const tokens = ["Marie", "Curie", "left", "Łódź", "."];
const relations = [{ head: 0, tail: 1, type: "left" }];
const TYPED = "Marie Curie:P left Łódź:L";
const UNTYPED = "Marie Curie:Entity left Łódź:Entity";

test.each([
  [
    "spangraph",
    TYPED,
    lines({
      text,
      entities: [
        { type: "P", mentions: [{ start: 0, end: 11 }] },
        { type: "L", mentions: [{ start: 17, end: 21 }] },
      ],
      facts: [{ subject: 0, relation: "left", object: 1 }],
    }),
  ],
  [
    "docred",
    TYPED,
    json({
      sents: [tokens],
      vertexSet: [[{ sent_id: 0, pos: [0, 2], type: "P" }], [{ sent_id: 0, pos: [3, 4], type: "L" }]],
      labels: [{ h: 0, r: "left", t: 1 }],
    }),
  ],
  [
    "nyt",
    TYPED,
    lines({
      sentText: text,
      relationMentions: [{ em1Text: "Marie Curie", em2Text: "łodz", label: "left" }],
      entityMentions: [
        { text: "Marie Curie", label: "P" },
        { text: "łodz", label: "L" },
      ],
    }),
  ],
  ["triples", UNTYPED, json({ text, triple_list: [["Marie Curie", "left", "Łódź"]] })],
  ["conll04", TYPED, json({ tokens, tags: ["B-P", "L-P", "O", "U-L", "O"], relations })],
  [
    "spert",
    TYPED,
    json({
      tokens,
      entities: [
        { start: 0, end: 2, type: "P" },
        { start: 3, end: 4, type: "L" },
      ],
      relations,
    }),
  ],
  [
    "semeval",
    UNTYPED,
    { "set.txt": '1\t"<e1>Łódź</e1> lost <e2>Marie Curie</e2>."\r\nleft(e2,e1)\r\nComment:\r\n\r\n' },
  ],
  [
    "brat",
    TYPED,
    {
      "a/b.txt": text,
      "a/b.ann": "T1\tP 0 5;6 11\tMarie Curie\nT2\tL 17 21\tŁódź\nA1\tSure T1\nR1\tleft Arg1:T1 Arg2:T2\t\n",
    },
  ],
])("%s is read", async (format, fact, files) => {
  expect(await read(format, files)).toEqual([[fact]]);
});

test("DocRED's inverse properties are one relation", async () => {
  const vertexSet = [0, 3].map((first) => [{ sent_id: 0, pos: [first, first + 1], type: "LOC" }]);
  expect(
    await read("docred", json({ sents: [tokens], vertexSet, labels: [{ h: 0, r: "P150", t: 1 }] })),
  ).toEqual([["Łódź:Location LOCATED_IN Marie:Location"]]);
});

test.each([
  ["code points", "🎉 a b", 2],
  ["UTF-16 code units", "🎉 a b", 3],
  ["a byte-order mark", "\ufeffa b", 1],
  ["CRLF as one", "x\r\ny\r\na b", 4],
])("brat offsets may count %s", async (_, content, start) => {
  const annotations = `T1\tX ${start} ${start + 1}\ta\nT2\tX ${start + 2} ${start + 3}\tb\nR1\tr A:T1 B:T2`;
  expect(await read("brat", { "a.txt": content, "a.ann": annotations })).toEqual([["a:X r b:X"]]);
});

test("a name is found as whole words, outside longer names, and is kept even if it is absent", async () => {
  const record = {
    text: "York , Yorkshire and New York and York",
    triple_list: [
      ["York", "r", "New York"],
      ["York", "r", "Leeds"],
    ],
  };
  expect(await read("triples", json(record))).toEqual([
    ["York|York:Entity r New York:Entity", "York|York:Entity r :Entity"],
  ]);
});

test("each slot of a DuIE predicate is a relation, and the length filter leaves documents out", async () => {
  const played = {
    subject: "六小龄童",
    subject_type: "人物",
    predicate: "饰演",
    object: { "@value": "孙悟空", inWork: "西游记" },
    object_type: { "@value": "角色", inWork: "作品" },
  };
  const files = lines(
    { text: "六小龄童在西游记中饰演孙悟空", spo_list: [played] },
    { text: "很".repeat(63), spo_list: [] },
  );
  expect(await read("duie", files, { maxTextLength: 62 })).toEqual([
    ["六小龄童:人物 饰演 孙悟空:角色", "六小龄童:人物 饰演_inWork 西游记:作品"],
  ]);
  expect(await read("duie", files, { maxMentionLength: 3 })).toEqual([[]]);
});

test.each([
  [
    "triples",
    { "set.json": '[\n{"text": "a", "triple_list": []},\n{"text": 1, "triple_list": []}]' },
    "set.json:3 (record 2): text: Invalid input: expected string, received number.",
  ],
  [
    "triples",
    { "set.json": '[\n{"text": "a", "triple_list": [' },
    "set.json:2: the file ends before its brackets close.",
  ],
  [
    "conll04",
    lines({ tokens, tags: ["O", "L-P", "O", "O", "O"], relations }),
    "set.jsonl.gz:1 (record 1): the tag L-P of token 1 continues no entity.",
  ],
  [
    "spert",
    lines({ tokens, entities: [], relations }),
    "set.jsonl.gz:1 (record 1): a fact refers to entity 0, but there are only 0.",
  ],
  [
    "semeval",
    { "set.txt": '1\t"<e1>a</e1> <e2>b</e2>"\nleft(e1,e1)' },
    "set.txt:2: expected Other, or a label such as Cause-Effect(e1,e2).",
  ],
  [
    "brat",
    { "a.txt": text, "a.ann": "T1\tP 0 5\tMarie\nT2\tL 6 11\tParis" },
    'a.ann:2: the text at these offsets is not "Paris".',
  ],
])("a malformed %s record is reported with its file and line", async (format, files, message) => {
  await expect(read(format, files)).rejects.toThrow(new Error(`RECORD_INVALID ${message}`));
});
