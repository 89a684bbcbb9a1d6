import type { DocumentInput } from "../documents/DocumentInput.ts";
import type { SourceFile } from "../documents/files/parseFile.ts";
import { readFile } from "../documents/files/readFile.ts";
import { countTasks, type Job } from "../graph/jobs.ts";
import { checkCorpusName, checkCount, type Offer } from "../jobs/admitDocuments.ts";
import { SpangraphError } from "../SpangraphError.ts";
import type { Context } from "./createContext.ts";

export const DEFAULT_MAX_QUEUE = 1_000_000;

export type Upload = DocumentInput & { file?: Omit<SourceFile, "id"> | null };

export async function checkQueue(
  { database, settings: { maxQueue = DEFAULT_MAX_QUEUE } }: Context,
  count: number,
): Promise<void> {
  const waiting = await countTasks(database);
  if (waiting + count > maxQueue) {
    throw new SpangraphError(
      "QUEUE_FULL",
      `${waiting} documents are waiting and the queue holds ${maxQueue}; send these ${count} later.`,
    );
  }
}

/** What is given beside a file goes before what the file says. A table's rows keep their own ids and titles. */
async function offersOf({ file, ...given }: Upload): Promise<Offer[]> {
  if (!file) return [given];
  const id = given.id ?? file.name;
  if (given.text != null)
    return [
      {
        id,
        error: {
          code: "TEXT_AND_FILE",
          message: `${JSON.stringify(id.slice(0, 100))} has both a text and a file; give one.`,
        },
      },
    ];
  return (await readFile({ ...file, id })).map((reading) => {
    if ("error" in reading) return { id, error: reading.error };
    const { document } = reading;
    return {
      ...document,
      title: document.id === id ? (given.title ?? document.title) : document.title,
      date: given.date ?? document.date,
      subject: given.subject ?? document.subject,
      metadata: [...(given.metadata ?? []), ...(document.metadata ?? [])],
    };
  });
}

export async function ingest(context: Context, corpus: string, uploads: readonly Upload[]): Promise<Job> {
  checkCorpusName(corpus);
  checkCount(uploads.length);
  await checkQueue(context, uploads.length);
  const offers: Offer[][] = [];
  let count = 0;
  for (const upload of uploads) {
    context.signal.throwIfAborted();
    offers.push(await offersOf(upload));
    count += offers.at(-1)!.length;
    checkCount(count);
  }
  return context.service.ingest(corpus, offers.flat());
}
