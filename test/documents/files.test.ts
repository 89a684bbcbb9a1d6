import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import Papa from "papaparse";
import { PDFHexString } from "pdf-lib";
import { expect, test } from "vitest";
import parseFile from "../../src/documents/files/parseFile.ts";
import { readFile } from "../../src/documents/files/readFile.ts";
import { isoDate } from "../../src/documents/isoDate.ts";
import { otherLanguage } from "../../src/documents/language.ts";
import { docx, pdf, REPORT, xlsx } from "../support/officeFiles.ts";

async function read(name, content, options = {}) {
  const readings = await parseFile({ name, id: name, bytes: Buffer.from(content), options });
  return readings.map(({ document, error }) => document ?? `${error.code} ${error.message}`);
}

test("a two-column report reads in order, without its running lines, and knows its pages", async () => {
  const [{ text, pages }] = await read("report.pdf", await pdf(REPORT));
  expect(text.split("\n\n")).toEqual([
    "A year of change for the people who work with us",
    "Ingrid Solheim is a Norwegian engineer and a co-founder of the firm. She was born in Bergen and has led many projects with her co-founder since the early years of the group.",
    "The board met nine times during the year and reviewed the results that are shown below.",
    "Manager | Office | Staff",
    "Per Dahl | Oslo | 120",
    "Eva Moen | Madrid | 45",
    "Nothing else of note happened in the spring, and the summer was much the same for all.",
    "In the autumn the board decided that the next meeting of the group would take place in a smaller room than before.",
    "Henrik Aas is a Norwegian geologist who was born in Trondheim.",
  ]);
  expect(pages).toEqual([0, text.indexOf("place in a smaller")]);
});

const lock = ({ context }) => {
  const hash = PDFHexString.of("ab".repeat(32));
  context.trailerInfo.Encrypt = context.register(
    context.obj({ Filter: "Standard", V: 1, R: 2, P: -4, O: hash, U: hash }),
  );
};

test.each([
  ["FILE_SCANNED", "a.pdf", () => pdf([[]])],
  ["FILE_ENCRYPTED", "a.pdf", () => pdf(REPORT, lock)],
  ["FILE_ENCRYPTED", "a.docx", () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
  ["FILE_CORRUPT", "a.pdf", () => "%PDF-1.4 and no more"],
  ["FILE_CORRUPT", "a.docx", () => docx("One.").subarray(0, 60)],
  ["FILE_CORRUPT", "a.csv", () => 'id,text\n1,"never closed\n2,more'],
  ["FILE_CORRUPT", "a.json", () => "[{"],
  ["FILE_TOO_LARGE", "a.txt.gz", () => gzipSync(Buffer.alloc(2 ** 28 + 1), { level: 1 })],
  ["FILE_UNSUPPORTED", "a.doc", () => "x"],
  ["COLUMN_NOT_FOUND", "a.csv", () => "a,b\n1,2"],
  ["EMPTY_TEXT", "a.csv", () => "id,text\n"],
])("%s: %s", async (code, name, make) => {
  expect(await read(name, await make())).toEqual([expect.stringMatching(new RegExp(`^${code} ${name}`))]);
});

test("a file that takes too long fails alone", async () => {
  const file = { name: "a.md", id: "a", bytes: Buffer.from("Fine."), options: {} };
  expect(await readFile(file, 0.001)).toMatchObject([{ error: { code: "FILE_TOO_COMPLEX" } }]);
  expect(await readFile(file)).toMatchObject([{ document: { text: "Fine." } }]);
});

test("HTML, Markdown and DOCX give the same plain text", async () => {
  const text = "Lives\n\nZoë met Ada & Bo.\n\nName | Town\n\nAda | Oslo";
  const html = `<title>T</title><nav>Home</nav><script>x()</script><h1>Lives</h1><p>Zo&euml; <a href="/x">met</a>\n<b>Ada</b> &amp; Bo.</p>
    <table><tr><th>Name</th><th>Town</th></tr><tr><td>Ada</td><td>Oslo</td></tr></table><footer>Imprint</footer>`;
  const markdown =
    "---\ndate: 3 May 2020\ntags: [a, b]\n---\n# Lives\n\nZoë [met](/x)\n**Ada** & Bo.\n\n| Name | Town |\n|---|---|\n| Ada | Oslo |";
  expect(await read("a.html", html)).toEqual([{ id: "a.html", title: "T", text }]);
  expect(await read("a.md", markdown)).toEqual([
    {
      id: "a.md",
      title: "Lives",
      date: "2020-05-03",
      text,
      metadata: [
        { key: "tags", value: "a" },
        { key: "tags", value: "b" },
      ],
    },
  ]);
  expect(
    await read(
      "a.docx",
      docx("Lives", "Zoë met Ada &amp; Bo.", [
        ["Name", "Town"],
        ["Ada", "Oslo"],
      ]),
    ),
  ).toMatchObject([{ text }]);
});

const ROWS = [
  { id: "1", text: "One, two; three.", date: "2024-01-02", metadata: [{ key: "desk", value: "news" }] },
  { id: "2", text: "Four.", date: "2024-01-13" },
];

test.each([
  ["a.csv", 'id,text,date,desk\n1,"One, two; three.",2024-01-02,news\n2,Four.,2024-01-13,'],
  [
    "a.csv",
    'sep=;\r\nExport, of May;;;\r\n;;;\r\n ID ;Body;Published At;desk\r\n1;"One, two; three.";02/01/2024;news\r\n\r\n2;Four.;13/01/2024;\r\n',
  ],
  ["a.tsv", "Text\tid\tdate\tdesk\nOne, two; three.\t1\tJan 2, 2024\tnews\nFour.\t2\t1/13/2024\t"],
  [
    "a.xlsx",
    xlsx([
      ["A title"],
      ["id", "text", "date", "desk"],
      [1, "One, two; three.", "2 January 2024", "news"],
      [2, "Four.", "13.01.2024"],
    ]),
  ],
  [
    "a.json",
    JSON.stringify({
      articles: [
        { id: 1, content: ROWS[0].text, date: "2024-01-02T10:00:00Z", desk: "news" },
        { id: 2, content: "Four.", date: "20240113" },
      ],
    }),
  ],
  ["a.jsonl", ROWS.map((row) => JSON.stringify(row)).join("\n")],
])("a table gives the same documents however it is saved: %s %#", async (name, content) => {
  expect(await read(name, content)).toEqual(ROWS);
});

test("columns can be named, and an ambiguous date or a stray separator fails its row", async () => {
  const table = "ref,a,b,when\nx,Left.,Right.,01/02/2024\ny,Up,Down,and more,01/02/2024";
  const options = { textColumn: "B", idColumn: "ref", dateColumn: "when" };
  expect(await read("a.csv", table, options)).toEqual([
    'DATE_INVALID a.csv, row 2: "01/02/2024" could have its day or its month first; set --date-order, or dateOrder in the API.',
    "RECORD_INVALID a.csv, row 3 has 5 cells under 4 columns; put quotes around a cell that holds the separator.",
  ]);
  expect((await read("a.csv", table, { ...options, dateOrder: "dmy" }))[0]).toEqual({
    id: "x",
    text: "Right.",
    date: "2024-02-01",
    metadata: [{ key: "a", value: "Left." }],
  });
});

test("any text survives a table with any separator", async () => {
  const cell = fc
    .string({ unit: fc.constantFrom(..."ab ,;|\t\n\"'🎉"), minLength: 1 })
    .map((text) => text.trim())
    .filter(Boolean);
  await fc.assert(
    fc.asyncProperty(
      fc.array(cell, { minLength: 1 }),
      fc.constantFrom(",", ";", "\t", "|"),
      async (texts, delimiter) => {
        const table = Papa.unparse([["id", "text"], ...texts.map((text, index) => [index, text])], {
          delimiter,
        });
        expect((await read("a.csv", table)).map(({ text }) => text)).toEqual(texts);
      },
    ),
    { seed: 1 },
  );
});

test.each([
  ["1867", "1867"],
  ["November 1867", "1867-11"],
  ["Thursday, the 7th of Nov. 1867", "1867-11-07"],
  ["November 7, 1867", "1867-11-07"],
  ["1867年11月7日", "1867-11-07"],
  ["30 February 2020", undefined],
  ["May 7", undefined],
  ["the 1990s", undefined],
])("the date %s", (text, iso) => {
  expect(isoDate(text)).toBe(iso);
});

test.each([
  ["Marie Curie was born in Warsaw.", undefined],
  ["Zoë Marchetti married José Álvarez in 2019 at Villa d'Este near Cernobbio, Lago di Como.", undefined],
  [
    "Marie Curie wurde in Warschau geboren und zog später nach Paris, wo sie an der Sorbonne studierte.",
    "deu",
  ],
  ["玛丽·居里出生于华沙，后来在巴黎学习。", "cmn"],
])("the language of %s", (text, code) => {
  expect(otherLanguage(text, "eng")).toBe(code);
});
