import { restoreAnnotations } from "../graph/annotate.ts";
import { ensureCorpus, inCorpus, readCorpora } from "../graph/corpora.ts";
import type { Database } from "../graph/Database.ts";
import { deleteCorpus } from "../graph/deleteCorpus.ts";
import { setActive, storeModel } from "../graph/models.ts";
import type { ExtractedDocument } from "../graph/StoredDocument.ts";
import { settle } from "../graph/settle.ts";
import { writeDocuments } from "../graph/writeDocuments.ts";
import { parseJson } from "../parseJson.ts";
import type { Annotation } from "../resolution/Annotation.ts";
import { SpangraphError } from "../SpangraphError.ts";
import { BATCH_LENGTH, DUMP_FORMAT, DumpLine } from "./dump.ts";

const BATCH_SIZE = 1000;
const invalid = (message: string) => new SpangraphError("DUMP_INVALID", message);

async function* parseLines(lines: AsyncIterable<string>, place: string): AsyncGenerator<DumpLine> {
  let number = 0;
  for await (const line of lines) {
    number++;
    const format =
      number === 1 ? Number(/^\W?\{"kind":"corpus","format":(\d+)/.exec(line)?.[1]) : DUMP_FORMAT;
    if (!format) throw invalid(`${place} is not a dump; make one with "spangraph export --format dump".`);
    if (format > DUMP_FORMAT)
      throw new SpangraphError(
        "DUMP_TOO_NEW",
        `${place} has format ${format} and this release reads up to ${DUMP_FORMAT}; upgrade Spangraph.`,
      );
    if (line.trim())
      yield parseJson(DumpLine, line.replace(/^\ufeff/, ""), "DUMP_INVALID", `${place}:${number}`);
  }
}

async function fill(
  database: Database,
  name: string,
  records: AsyncIterable<DumpLine>,
  place: string,
): Promise<number> {
  const parts: { name: string; base64: string }[] = [];
  const annotations: Annotation[] = [];
  const documents: ExtractedDocument[] = [];
  let [length, total] = [0, 0];
  async function flush(): Promise<void> {
    if (annotations.length > 0) await restoreAnnotations(database, name, annotations.splice(0));
    const batch = documents.splice(0);
    await inCorpus(database, name, (transaction, corpus) =>
      writeDocuments(transaction, corpus, { documents: batch }),
    );
    total += batch.length;
    length = 0;
  }

  for await (const record of records) {
    if (record.kind === "file") parts.push(record);
    if (record.kind === "annotation") annotations.push(record.annotation);
    if (record.kind === "document") length += documents[documents.push(record) - 1]!.text.length;
    if (record.kind === "model") {
      const { kind, ...model } = record;
      const files = Array.from(
        Map.groupBy(parts.splice(0), (part) => part.name),
        ([file, own]) =>
          [file, Buffer.concat(own.map(({ base64 }) => Buffer.from(base64, "base64")))] as const,
      );
      await inCorpus(database, name, (transaction) =>
        storeModel(transaction, { ...model, corpus: name }, new Map(files)),
      );
    }
    if (
      record.kind === "end" ||
      length >= BATCH_LENGTH ||
      annotations.length + documents.length >= BATCH_SIZE
    )
      await flush();
    if (record.kind === "end") return total;
  }
  throw invalid(`${place} is cut short; export it again.`);
}

/**
 * Restores a dump, whole or not at all. The corpus keeps its name, since the ids in its annotations depend on that,
 * and it must not exist.
 */
export async function restore(
  database: Database,
  lines: AsyncIterable<string>,
  place: string,
): Promise<{ corpus: string; documents: number }> {
  const records = parseLines(lines, place);
  const { value: head } = await records.next();
  if (head?.kind !== "corpus")
    throw invalid(`${place} is empty; make a dump with "spangraph export --format dump".`);
  const { name } = head;
  await database.write(async (transaction) => {
    if ((await readCorpora(transaction, [name]))[0])
      throw new SpangraphError(
        "CORPUS_EXISTS",
        `There is already a corpus ${JSON.stringify(name)}; delete it first.`,
      );
    await ensureCorpus(transaction, head);
    await setActive(transaction, name, head.model);
  });
  try {
    const documents = await fill(database, name, records, place);
    await settle(database, name);
    return { corpus: name, documents };
  } catch (error) {
    await deleteCorpus(database, name);
    throw error;
  }
}
