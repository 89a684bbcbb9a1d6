import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { readTextFile } from "../../documents/readTextFile.ts";
import { type Span, trimSpan } from "../../documents/Span.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";
import { type Refuse, refusal } from "./jsonRecords.ts";

const TEXT_BOUND = /^(T\S*)\t(\S+) (\d+ \d+(?:;\d+ \d+)*)\t(.*)$/;
const RELATION = /^R\S*\t(\S+) \S+?:(\S+) \S+?:(\S+)\s*$/;

interface TextBound {
  id: string;
  type: string;
  pieces: Span[];
  quote: string;
  refuse: Refuse;
}

type OffsetUnit = (offset: number) => number;

/** brat counts code points, but its exports also count UTF-16 units, a byte-order mark, or CRLF as one. */
function offsetUnits(text: string): OffsetUnit[] {
  const countedBy = (unit: RegExp): OffsetUnit => {
    const starts = [...Array.from(text.matchAll(unit), ({ index }) => index), text.length];
    return (offset) => starts[offset] ?? Number.NaN;
  };
  const units = [countedBy(/./gsu), (offset: number) => offset, countedBy(/\r\n|./gsu)];
  return [...units, ...units.map((unit) => (offset: number) => unit(offset - 1))];
}

export function bratDocument(text: string, annotations: string, path: string): LabelledDocument {
  const lines = annotations
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line, refuse: refusal(`${path}:${index + 1}`) }));
  const bounds = lines
    .filter(({ line }) => line.startsWith("T"))
    .map(({ line, refuse }): TextBound => {
      const [, id, type, offsets, quote] =
        TEXT_BOUND.exec(line) ?? refuse("expected an id, a tab, a type with offsets, a tab and the text");
      const pieces = offsets!
        .split(";")
        .map((piece) => ({ start: Number(piece.split(" ")[0]), end: Number(piece.split(" ")[1]) }));
      return { id: id!, type: type!, pieces, quote: quote!, refuse };
    });

  const squeezed = (words: string) => words.replace(/\s/g, "");
  const misfits = (unit: OffsetUnit) =>
    bounds.filter(
      ({ pieces, quote }) =>
        squeezed(pieces.map(({ start, end }) => text.slice(unit(start), unit(end))).join("")) !==
        squeezed(quote),
    );
  const { unit, wrong } = offsetUnits(text)
    .map((each) => ({ unit: each, wrong: misfits(each) }))
    .reduce((best, next) => (next.wrong.length < best.wrong.length ? next : best));
  wrong[0]?.refuse(`the text at these offsets is not ${JSON.stringify(wrong[0].quote)}`);

  // A span in pieces is taken from its first piece to its last.
  const entities = bounds.map(({ type, pieces }) => {
    const [start, end] = [
      unit(Math.min(...pieces.map((piece) => piece.start))),
      unit(Math.max(...pieces.map((piece) => piece.end))),
    ];
    return { type, mentions: [trimSpan(text, { start, end })] };
  });
  const numbers = new Map(bounds.map(({ id }, number) => [id, number]));
  const facts = lines
    .filter(({ line }) => line.startsWith("R"))
    .map(({ line, refuse }) => {
      const [, relation, ...ends] =
        RELATION.exec(line) ?? refuse("expected an id, a tab, a relation and two arguments");
      const [subject, object] = ends.map(
        (id) => numbers.get(id) ?? refuse(`there is no text-bound annotation ${id}`),
      );
      return { subject: subject!, relation: relation!, object: object! };
    });
  return { title: basename(path, ".ann"), text, entities, facts };
}

/** Reads one `.ann` file, or all under a folder, each with the `.txt` beside it. Only spans and relations count. */
export async function brat(path: string): Promise<LabelledDocument[]> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const files = isFolder
    ? (await readdir(path, { recursive: true }))
        .filter((file) => file.endsWith(".ann"))
        .map((file) => join(path, file))
    : [path];
  const documents: LabelledDocument[] = [];
  for (const file of files.sort()) {
    const stem = file.replace(/\.(ann|txt)$/, "");
    documents.push(
      bratDocument(await readTextFile(`${stem}.txt`), await readTextFile(`${stem}.ann`), `${stem}.ann`),
    );
  }
  return documents;
}
