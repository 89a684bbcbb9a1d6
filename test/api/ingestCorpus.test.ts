import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { newCorpus, snapshot } from "../support/database.ts";
import { docx, pdf, REPORT } from "../support/officeFiles.ts";
import { serve } from "../support/service.ts";

const { ask, ingest, queue, awaitJob, service } = await serve();
const EXAMPLES = readdirSync("examples/corpus").map((id) => ({
  id,
  title: id,
  text: readFileSync(`examples/corpus/${id}`, "utf8"),
}));

async function expectExactEvidence(corpus) {
  const { facts } = await ask(
    `query ($corpus: String!) { facts(corpus: $corpus, first: 1000) { nodes {
       evidence(first: 50) { nodes { document { text } quote { ...S } subject { ...S } object { ...S } } } } } }
     fragment S on Span { text start end }`,
    { corpus },
  );
  const evidence = facts.nodes.flatMap((fact) => fact.evidence.nodes);
  expect(evidence.length).toBeGreaterThan(0);
  for (const { document, ...spans } of evidence) {
    for (const { text, start, end } of Object.values(spans))
      expect(document.text.slice(start, end)).toBe(text);
  }
}

test("documents become facts with exact evidence, and sending them again changes nothing", async () => {
  const corpus = newCorpus();
  const documents = [
    ...EXAMPLES,
    {
      id: "long",
      text: EXAMPLES.map(({ text }) => `🎉 ${text}`)
        .join("\r\n")
        .repeat(2),
    },
  ];
  expect(await ingest(corpus, documents)).toMatchObject({ state: "SUCCEEDED", ingested: 6 });
  await expectExactEvidence(corpus);

  const before = await snapshot(corpus);
  expect(await ingest(corpus, documents)).toMatchObject({ state: "SUCCEEDED", unchanged: 6 });
  expect(await snapshot(corpus)).toEqual(before);
});

test("replacing and deleting a document leave no trace of it", async () => {
  const corpus = newCorpus();
  await ingest(corpus, EXAMPLES.slice(0, 2));
  const before = await snapshot(corpus);
  await ingest(corpus, [{ ...EXAMPLES[0], text: EXAMPLES[3].text }, EXAMPLES[2]]);
  await ingest(corpus, [EXAMPLES[0]]);
  const remove = "mutation ($corpus: String!, $id: ID!) { deleteDocument(corpus: $corpus, id: $id) }";
  expect(await ask(remove, { corpus, id: EXAMPLES[2].id })).toEqual({ deleteDocument: true });
  expect(await snapshot(corpus)).toEqual(before);
  expect(await ask(remove, { corpus: "no such corpus", id: "a" })).toEqual({ deleteDocument: false });
});

test("awkward documents are ingested as they are, and bad ones fail alone and by name", async () => {
  const corpus = newCorpus();
  const fact = "Marie Curie was a physicist who was born in Warsaw.";
  const awkward = Object.entries({
    enormous: `${"x".repeat(300_000)} ${fact}`,
    unpunctuated: "marie curie was born in warsaw and ".repeat(120),
    emoji: `👩‍👩‍👧 ${fact} 🎉`,
    accents: "Ire\u0300ne Joliot-Curie was born in Paris.",
    cjk: "玛丽·居里出生于华沙。",
    special: `[SEP] ${fact} [CLS]`,
    "quotes'\"`": 'Maria "Manya" `Curie` O\'Hara was born in Warsaw.\u0000',
  }).map(([id, text]) => ({ id, text }));
  const job = await ingest(corpus, [
    { id: "empty", text: "" },
    { title: "Blank", text: " \n" },
    { id: "none" },
    { id: "", text: fact },
    ...awkward,
  ]);

  expect(job).toMatchObject({ state: "SUCCEEDED", ingested: awkward.length, failed: 4 });
  expect(job.errors.nodes.map(({ position, code, message }) => `${position} ${code} ${message}`)).toEqual([
    '0 EMPTY_TEXT Document "empty" is empty or blank; give it some text or leave it out.',
    '1 EMPTY_TEXT Document 2 ("Blank") is empty or blank; give it some text or leave it out.',
    '2 EMPTY_TEXT Document "none" is empty or blank; give it some text or leave it out.',
    "3 ID_INVALID Document 4 needs an id of 1 to 2000 whole characters, or none.",
  ]);
  for (const { id, text } of awkward) {
    const query = "query ($corpus: String!, $id: ID!) { document(corpus: $corpus, id: $id) { text } }";
    expect(await ask(query, { corpus, id })).toEqual({ document: { text } });
  }
  await expectExactEvidence(corpus);
});

test("half a character does not move the offsets after it", async () => {
  const corpus = newCorpus();
  await ingest(corpus, [{ text: "\ud83c Marie Curie was a physicist who was born in Warsaw." }]);
  await expectExactEvidence(corpus);
});

test("a document without an id is known by its content, and its stored extraction is what extract gives", async () => {
  const corpus = newCorpus();
  const { text } = EXAMPLES[0];
  expect(await ingest(corpus, [{ text }, { text }])).toMatchObject({ ingested: 1, superseded: 1 });
  const { documents, extract } = await ask(
    `query ($corpus: String!, $text: String!) {
       documents(corpus: $corpus) { nodes { extraction { ...E } } } extract(text: $text, minConfidence: 0) { ...E } }
     fragment E on Extraction { model mentions { text type start end } facts { subject { text } relation confidence } }`,
    { corpus, text },
  );
  expect(documents.nodes).toEqual([{ extraction: extract }]);
});

test("uploaded files are read, a PDF's evidence has its page, and a bad file fails alone", async () => {
  const corpus = newCorpus();
  const file = (name, bytes) => ({ file: { name, base64: Buffer.from(bytes).toString("base64") } });
  const job = await ingest(corpus, [
    { ...file("report.pdf", await pdf(REPORT)), date: "2024" },
    file("scan.pdf", await pdf([[]])),
    file(
      "german.docx",
      docx(
        "Marie Curie wurde in Warschau geboren und zog später nach Paris, wo sie an der Sorbonne studierte.",
      ),
    ),
    file("/etc/rows.csv", "id;text\nr1;One.\nr2;Two."),
  ]);
  expect(job).toMatchObject({
    ingested: 4,
    errors: { nodes: [{ documentId: "scan.pdf", code: "FILE_SCANNED" }] },
  });
  await expectExactEvidence(corpus);

  const { report, german } = await ask(
    `query ($corpus: String!) {
       report: document(corpus: $corpus, id: "report.pdf") { date unreadableLanguage evidence { nodes { relation object { text } page quote { text } } } }
       german: document(corpus: $corpus, id: "german.docx") { unreadableLanguage } }`,
    { corpus },
  );
  expect([report.date, report.unreadableLanguage, german.unreadableLanguage]).toEqual(["2024", null, "deu"]);
  const births = report.evidence.nodes.filter(({ relation }) => relation === "PLACE_OF_BIRTH");
  expect(births.map(({ object, page }) => [object.text, page])).toEqual([
    ["Bergen", 1],
    ["Trondheim", 2],
  ]);
  expect(report.evidence.nodes.filter(({ object }) => /Oslo|Madrid|Report/.test(object.text))).toEqual([]);
});

test("a small job passes long documents that fill every worker, and cancelling stops them", async () => {
  const text = EXAMPLES.map((example) => example.text)
    .join("\n\n")
    .repeat(500);
  const huge = await queue(
    newCorpus(),
    Array.from({ length: service.extractor.concurrency + 1 }, (_, id) => ({ id, text })),
  );
  await awaitJob(huge, ({ state }) => state === "RUNNING");
  expect(await ingest(newCorpus(), [EXAMPLES[0]])).toMatchObject({ ingested: 1 });
  expect(
    (await ask(`mutation { cancelJob(id: "${huge}") { state ingested progress } }`)).cancelJob,
  ).toMatchObject({ state: "CANCELLED", ingested: 0 });
});
