import { type DragEvent, useState } from "react";
import { request, useAction } from "../api.ts";
import { Failure } from "./States.tsx";

const INGEST = "mutation ($input: IngestCorpusInput!) { ingestCorpus(input: $input) { id } }";
/** The files of one request, in bytes. In base64 they must stay within the service's 64 MB. */
const REQUEST_BYTES = 30 * 2 ** 20;

function encode(file: File): Promise<object> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ file: { name: file.name, base64: String(reader.result).replace(/^.*?(,|$)/, "") } });
    reader.onerror = () => reject(new Error(`${file.name} could not be read; drop files, not folders.`));
    reader.readAsDataURL(file);
  });
}

export function AddDocuments({ corpus, onQueued }: { corpus: string; onQueued?(): void }) {
  const { run, isBusy, error } = useAction();
  const [isOver, setOver] = useState(false);
  const [pasted, setPasted] = useState({ title: "", text: "" });
  const ingest = (documents: object[]) => request(INGEST, { input: { corpus, documents } });

  async function upload(files: File[]): Promise<void> {
    const batches: File[][] = [];
    for (const file of files) {
      const last = batches.at(-1);
      if (last && last.reduce((total, { size }) => total + size, file.size) <= REQUEST_BYTES) last.push(file);
      else batches.push([file]);
    }
    const isQueued = await run(async () => {
      for (const batch of batches) await ingest(await Promise.all(batch.map(encode)));
    });
    if (isQueued) onQueued?.();
  }
  async function paste(): Promise<void> {
    if (!(await run(() => ingest([{ title: pasted.title || null, text: pasted.text }])))) return;
    setPasted({ title: "", text: "" });
    onQueued?.();
  }
  function onDrag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") void upload([...event.dataTransfer.files]);
  }

  return (
    <section className="add" aria-busy={isBusy}>
      <label
        className={isOver ? "drop over" : "drop"}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        <input type="file" multiple value="" onChange={({ target }) => upload([...target.files!])} />
        <b>{isBusy ? "Sending…" : "Drop files here, or choose some"}</b>
        <span className="muted">PDF, Word, HTML, Markdown, text, CSV, Excel or JSON</span>
      </label>
      <form action={paste}>
        <textarea
          aria-label="Text"
          placeholder="Or paste some text"
          required
          rows={4}
          value={pasted.text}
          onChange={({ target }) => setPasted({ ...pasted, text: target.value })}
        />
        <div className="row">
          <input
            className="grow"
            aria-label="Title"
            placeholder="Title (optional)"
            value={pasted.title}
            onChange={({ target }) => setPasted({ ...pasted, title: target.value })}
          />
          <button type="submit" className="primary" disabled={isBusy}>
            Add text
          </button>
        </div>
      </form>
      <Failure error={error} />
    </section>
  );
}
