import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { cachePath } from "../download.ts";
import type { Extractor } from "../extraction/Extractor.ts";
import type { Database } from "../graph/Database.ts";
import { findRegistered, readModelFiles } from "../graph/models.ts";
import { isModelFolder } from "../networks/modelFolder.ts";
import { hashId } from "../resolution/hashId.ts";
import { SpangraphError } from "../SpangraphError.ts";

/** The models that a process can run: the one that it serves, and on the same threads any in the registry. */
export class ModelShelf {
  readonly served: Extractor;
  readonly #database: Database;
  readonly #opened = new Map<string, Promise<Extractor>>();

  constructor(database: Database, served: Extractor) {
    this.#database = database;
    this.served = served;
  }

  /** A corpus's model: a registered version, or null for the one that is served. */
  open(version: string | null): Promise<Extractor> {
    if (version === null) return Promise.resolve(this.served);
    if (!this.#opened.has(version)) {
      const opening = this.#fetch(version).then((folder) => this.served.withModel(folder));
      this.#opened.set(version, opening);
      opening.catch(() => this.#opened.delete(version));
    }
    return this.#opened.get(version)!;
  }

  async #fetch(version: string): Promise<string> {
    const folder = cachePath(`models/${hashId(version)}`);
    if (isModelFolder(folder)) return folder;
    const [model] = await findRegistered(this.#database, version);
    if (!model)
      throw new SpangraphError(
        "MODEL_NOT_FOUND",
        `The registry has no model ${JSON.stringify(version)}; activate another.`,
      );
    const partial = `${folder}.${randomUUID()}.partial`;
    await mkdir(partial, { recursive: true, mode: 0o700 });
    for (const [file, bytes] of await readModelFiles(this.#database, model))
      await writeFile(join(partial, basename(file)), bytes);
    // Another process may have got there first.
    await rename(partial, folder).catch(() => rm(partial, { recursive: true }));
    return folder;
  }
}
