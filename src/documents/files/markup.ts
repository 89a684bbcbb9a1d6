// HTML, and the formats that are read by way of it.
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import sniffEncoding from "html-encoding-sniffer";
import { compile, type FormatCallback, type HtmlToTextOptions } from "html-to-text";
import { marked } from "marked";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import type { DocumentInput } from "../DocumentInput.ts";
import { isoDate } from "../isoDate.ts";
import { CELL_BORDER } from "../paragraphs.ts";
import { usualEncoding } from "../readTextFile.ts";

const NOT_CONTENT =
  "script style noscript template svg img iframe select button nav footer title [hidden] [role=navigation] [role=banner] [role=contentinfo] body>header sup.reference".split(
    " ",
  );
const BLOCKS =
  "h1 h2 h3 h4 h5 h6 div section article main aside blockquote li ul ol dt dd figcaption caption table".split(
    " ",
  );
const FRONT_MATTER = /^---\r?\n(.*?)\r?\n---\r?\n/s;

const cell: FormatCallback = (element, walk, builder) => {
  const siblings = element.parent?.children.filter(({ type }) => type === "tag") ?? [];
  if (siblings[0] !== element) builder.addInline(CELL_BORDER);
  // A word processor puts a paragraph in each cell.
  const blocks = element.children.filter(({ type, data }) => type === "tag" || data?.trim());
  walk(blocks.length === 1 && blocks[0]!.name === "p" ? blocks[0]!.children : element.children, builder);
};

const paragraph = { format: "block", options: { leadingLineBreaks: 2, trailingLineBreaks: 2 } };
const PLAIN: HtmlToTextOptions = { wordwrap: false, limits: { maxInputLength: Number.POSITIVE_INFINITY } };
const toText = compile({
  ...PLAIN,
  formatters: { cell },
  selectors: [
    ...NOT_CONTENT.map((selector) => ({ selector, format: "skip" })),
    ...[...BLOCKS, "tr", "hr"].map((selector) => ({ selector, ...paragraph })),
    { selector: "a", format: "inline" },
    { selector: "td", format: "cell" },
    { selector: "th", format: "cell" },
  ],
});
const textOf = (selector: string) =>
  compile({
    ...PLAIN,
    baseElements: { selectors: [selector], returnDomByDefault: false },
    selectors: [
      { selector, format: "block" },
      { selector: "a", format: "inline" },
    ],
  });
const [titleOf, headingOf] = [textOf("title"), textOf("h1")];
const firstLine = (text: string) => text.trim().split("\n")[0]!.slice(0, 500) || undefined;

export function htmlDocument(bytes: Buffer): DocumentInput {
  const html = legacyHookDecode(bytes, sniffEncoding(bytes, { defaultEncoding: usualEncoding(bytes) }));
  return { title: firstLine(titleOf(html)) ?? firstLine(headingOf(html)), text: toText(html) };
}

/** Front matter gives the title, the date and metadata. A block that is not YAML stays text. */
export function markdownDocument(markdown: string): DocumentInput {
  const [block = "", yaml = ""] = FRONT_MATTER.exec(markdown) ?? [];
  const fields = z
    .record(z.string(), z.unknown())
    .safeParse(parseYaml(yaml, { logLevel: "silent", schema: "failsafe" })).data;
  const html = marked.parse(fields ? markdown.slice(block.length) : markdown, { async: false });
  const entries = Object.entries(fields ?? {}).flatMap(([key, value]) =>
    [value]
      .flat()
      .filter((each) => typeof each === "string")
      .map((each) => ({ key, value: each })),
  );
  const field = (name: string) => entries.find(({ key }) => key === name)?.value;
  const date = isoDate(field("date") ?? "");
  const metadata = entries.filter(({ key }) => key !== "title" && (key !== "date" || !date));
  return {
    title: field("title") ?? firstLine(headingOf(html)),
    text: toText(html),
    date,
    ...(metadata.length > 0 && { metadata }),
  };
}

export async function docxDocument(bytes: Buffer): Promise<DocumentInput> {
  const { default: mammoth } = await import("mammoth");
  const convertImage = mammoth.images.imgElement(async () => ({ src: "" }));
  return { text: toText((await mammoth.convertToHtml({ buffer: bytes }, { convertImage })).value) };
}
