import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readDocuments } from "../../src/documents/readDocuments.ts";
import { scratchFolder } from "../support/scratch.ts";

async function read(files, paths = ["."]) {
  const root = scratchFolder(files);
  const results = [];
  const onSkip = (path) => results.push(`skipped ${path.slice(root.length + 1)}`);
  for await (const { document, error } of readDocuments(
    paths.map((path) => join(root, path)),
    { root, onSkip },
  )) {
    results.push(document ?? `${error.code} ${error.message.replace(`${root}/`, "")}`);
  }
  return results;
}

test("a file's id is its relative path, and its title is its name", async () => {
  expect(
    await read({
      "a/Marie_Curie.TXT": "One.",
      "b.md.gz": gzipSync("Two."),
      "c.png": "",
      ".hidden/d.txt": "Four.",
    }),
  ).toEqual([
    { id: "a/Marie_Curie.TXT", title: "Marie Curie", text: "One." },
    { id: "b.md.gz", title: "b", text: "Two." },
    "skipped c.png",
  ]);
});

test.each([
  ["UTF-8 with a mark", Buffer.from("\ufeff“Zoë”")],
  ["UTF-16", Buffer.from("\ufeff“Zoë”", "utf16le")],
  ["Windows-1252", Buffer.from([0x93, 0x5a, 0x6f, 0xeb, 0x94])],
])("%s gives the same text", async (_, bytes) => {
  expect(await read({ "a.txt": bytes })).toMatchObject([{ text: "“Zoë”" }]);
});

test("a bad line is reported by number, and the others are read", async () => {
  expect(
    await read({ "a.jsonl": '{"id": 7, "text": "One."}\r\n\r\n{"txt": "Two."}\r\n{"text": "Three."}' }),
  ).toEqual([
    { id: "7", text: "One." },
    'EMPTY_TEXT a.jsonl:3 has nothing under "text"; give it some text or remove it.',
    { text: "Three." },
  ]);
});

test("a file that is missing or not text fails alone", async () => {
  expect(
    await read({ "a.odt": "%PDF", "b.txt": "a\0b", "c.txt": "Fine." }, [
      "a.odt",
      "b.txt",
      "gone.txt",
      "c.txt",
    ]),
  ).toEqual([
    "FILE_UNSUPPORTED a.odt is not a kind of file that can be read; save it as one of .txt, .md, .html, .pdf, .docx, .csv, .xlsx, .json, .jsonl.",
    "FILE_UNSUPPORTED b.txt is binary, or UTF-16 without a byte-order mark; save it as UTF-8.",
    "FILE_UNREADABLE There is no file or folder gone.txt.",
    { id: "c.txt", title: "c", text: "Fine." },
  ]);
});
