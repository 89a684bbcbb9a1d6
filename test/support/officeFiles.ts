import { strToU8, zipSync } from "fflate";
import { PDFDocument, StandardFonts } from "pdf-lib";

const zip = (files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))),
  );
const OFFICE = "http://schemas.openxmlformats.org";

/** Each block is a paragraph, or a table as a list of rows. */
export function docx(...blocks) {
  const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const table = (rows) =>
    `<w:tbl>${rows.map((row) => `<w:tr>${row.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join("")}</w:tr>`).join("")}</w:tbl>`;
  const body = blocks.map((block) => (Array.isArray(block) ? table(block) : paragraph(block))).join("");
  return zip({
    "word/document.xml": `<w:document xmlns:w="${OFFICE}/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  });
}

export function xlsx(rows) {
  const cell = (value, column, row) =>
    `<c r="${"ABCDEF"[column]}${row + 1}"${typeof value === "number" ? `><v>${value}</v>` : ` t="inlineStr"><is><t>${value}</t></is>`}</c>`;
  const data = rows
    .map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join("")}</row>`,
    )
    .join("");
  const main = `xmlns="${OFFICE}/spreadsheetml/2006/main"`;
  const relationships = `${OFFICE}/officeDocument/2006/relationships`;
  return zip({
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${relationships}"><sheets><sheet name="One" sheetId="1" r:id="r1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships xmlns="${OFFICE}/package/2006/relationships"><Relationship Id="r1" Type="${relationships}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    "xl/worksheets/sheet1.xml": `<worksheet ${main}><sheetData>${data}</sheetData></worksheet>`,
  });
}

/** Each page is a list of [text, left, top, size], in points. They are drawn from the top, across any columns. */
export async function pdf(pages, alter = () => {}) {
  const document = await PDFDocument.create();
  const font = await document.embedFont(StandardFonts.Helvetica);
  for (const lines of pages) {
    const page = document.addPage([595, 842]);
    for (const [text, x, top, size = 10] of lines.toSorted((a, b) => a[2] - b[2]))
      page.drawText(text, { x, y: 842 - top, size, font });
  }
  alter(document);
  return Buffer.from(await document.save({ useObjectStreams: false }));
}

const column = (left, top, ...lines) => lines.map((text, index) => [text, left, top + 12 * index]);
const running = (page) => [
  ["Norvik Energy Annual Report 2024", 50, 40, 8],
  [`Page ${page} of 2`, 270, 810, 8],
];

/** Two columns, with a running header, hyphenation and a table across both. */
export const REPORT = [
  [
    ...running(1),
    ["A year of change for the people who work with us", 50, 110, 18],
    ...column(
      50,
      150,
      "Ingrid Solheim is a Norwegian engineer and a",
      "co-founder of the firm. She was born in Ber-",
      "gen and has led many projects with her co-",
    ),
    ...column(310, 150, "founder since the early years of the group."),
    ...column(
      310,
      180,
      "The board met nine times during the year and",
      "reviewed the results that are shown below.",
    ),
    ...[
      ["Manager", "Office", "Staff"],
      ["Per Dahl", "Oslo", "120"],
      ["Eva Moen", "Madrid", "45"],
    ].flatMap((row, index) => row.map((text, cell) => [text, 50 + 180 * cell, 240 + 14 * index])),
    ...column(
      50,
      310,
      "Nothing else of note happened in the spring,",
      "and the summer was much the same for all.",
    ),
    ...column(310, 310, "In the autumn the board decided that the", "next meeting of the group would take"),
  ],
  [
    ...running(2),
    ...column(50, 110, "place in a smaller room than before."),
    ...column(50, 140, "Henrik Aas is a Norwegian geologist who was", "born in Trondheim."),
  ],
];
