// The graph for other programs. Each format is a stream of text, read from the database a page at a time.
import Papa from "papaparse";
import type { Database } from "../graph/Database.ts";
import { type Fact, factsOfCorpus } from "../graph/queries/facts.ts";
import { eachPage, readPages } from "../graph/queries/Listing.ts";
import { type Entity, type Evidence, entitiesOfCorpus, evidenceOfFact } from "../graph/queries/listings.ts";

const PAGE = 500;
const EVIDENCE_PAGE = 20;

export const entityPages = (database: Database, corpus: string) =>
  eachPage(database, entitiesOfCorpus(null), corpus, 2 * PAGE);

/** Each fact, with all its evidence. */
export async function* factPages(
  database: Database,
  corpus: string,
): AsyncGenerator<(Fact & { evidence: Evidence[] })[]> {
  const listing = evidenceOfFact(corpus);
  for await (const facts of eachPage(database, await factsOfCorpus(database, corpus, {}), corpus, PAGE)) {
    const pages = await readPages(
      database,
      listing,
      facts.map(({ id }) => id),
      EVIDENCE_PAGE,
    );
    for (const [index, page] of pages.entries()) {
      if (!page.hasMore) continue;
      page.items = [];
      for await (const more of eachPage(database, listing, facts[index]!.id)) page.items.push(...more);
    }
    yield facts.map((fact, index) => ({ ...fact, evidence: pages[index]!.items }));
  }
}

const lines = (records: readonly object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const endOf = ({ id, name, type }: Entity) => ({ id, name, type });
const spanOf = (evidence: Evidence, part: "quote" | "subject" | "object", index: number) => ({
  text: evidence[part],
  start: evidence.offsets[2 * index],
  end: evidence.offsets[2 * index + 1],
});

export async function* jsonl(database: Database, corpus: string): AsyncGenerator<string> {
  for await (const page of entityPages(database, corpus)) {
    yield lines(
      page.map((entity) => ({
        kind: "entity",
        ...endOf(entity),
        aliases: entity.aliases,
        value: entity.value,
        mentionCount: entity.mentionCount,
      })),
    );
  }
  const describe = (each: Evidence) => {
    const { documentId, documentTitle, date, page, confidence, model } = each;
    return {
      documentId,
      documentTitle,
      date,
      page,
      confidence,
      model,
      quote: spanOf(each, "quote", 0),
      subject: spanOf(each, "subject", 1),
      object: spanOf(each, "object", 2),
    };
  };
  for await (const page of factPages(database, corpus)) {
    yield lines(
      page.map(({ id, subject, relation, object, confidence, evidence }) => ({
        kind: "fact",
        id,
        subject: endOf(subject),
        relation,
        object: endOf(object),
        confidence,
        evidence: evidence.map(describe),
      })),
    );
  }
}

const COLUMNS =
  "subject subject_type relation object object_type confidence quote document title date page start end evidence_confidence model fact_id subject_id object_id".split(
    " ",
  );
/** A spreadsheet would run a cell that starts so, also after spaces, and also in full-width letters. */
const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;

/** A row for each piece of evidence. The byte-order mark tells Excel that it is UTF-8. */
export async function* csv(database: Database, corpus: string): AsyncGenerator<string> {
  const rows = (cells: unknown[][]) =>
    `${Papa.unparse(cells, { escapeFormulae: FORMULA, quotes: (cell: unknown) => typeof cell === "string" })}\r\n`;
  yield `\ufeff${COLUMNS}\r\n`;
  for await (const page of factPages(database, corpus)) {
    yield rows(
      page.flatMap(({ id, subject, relation, object, confidence, evidence }) =>
        evidence.map((each) => [
          ...[subject.name, subject.type, relation, object.name, object.type, confidence],
          ...[
            each.quote,
            each.documentId,
            each.documentTitle,
            each.date,
            each.page,
            each.offsets[0],
            each.offsets[1],
            each.confidence,
            each.model,
          ],
          ...[id, subject.id, object.id],
        ]),
      ),
    );
  }
}

/** XML 1.0 cannot hold most control characters at all. */
const xml = (value: unknown) =>
  String(value)
    .replace(/[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
const GRAPHML_KEYS = {
  node: { label: "string", type: "string", aliases: "string", mentionCount: "int" },
  edge: {
    relation: "string",
    confidence: "double",
    evidenceCount: "int",
    quote: "string",
    document: "string",
  },
};

export async function* graphml(database: Database, corpus: string): AsyncGenerator<string> {
  const data = (values: object) =>
    Object.entries(values)
      .map(([key, value]) => `<data key="${key}">${xml(value)}</data>`)
      .join("");
  const keys = Object.entries(GRAPHML_KEYS).flatMap(([owner, own]) =>
    Object.entries(own).map(
      ([name, type]) => `<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`,
    ),
  );
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n${keys.join("")}<graph edgedefault="directed">\n`;
  for await (const page of entityPages(database, corpus)) {
    yield page
      .map(
        ({ id, name, type, aliases, mentionCount }) =>
          `<node id="n${id}">${data({ label: name, type, aliases: aliases.join("; "), mentionCount })}</node>\n`,
      )
      .join("");
  }
  for await (const page of factPages(database, corpus)) {
    const edges = page.map(
      ({ id, subject, relation, object, confidence, evidenceCount, evidence: [best] }) => {
        const values = data({
          relation,
          confidence,
          evidenceCount,
          quote: best?.quote ?? "",
          document: best?.documentId ?? "",
        });
        return `<edge id="e${id}" source="n${subject.id}" target="n${object.id}">${values}</edge>\n`;
      },
    );
    yield edges.join("");
  }
  yield "</graph>\n</graphml>\n";
}
