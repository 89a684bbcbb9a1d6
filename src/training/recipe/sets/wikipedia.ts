import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { readTextFile } from "../../../documents/readTextFile.ts";
import { hasAnaphor } from "../../../extraction/lead.ts";
import { planWindows } from "../../../extraction/planWindows.ts";
import { createTokenizer } from "../../../networks/createTokenizer.ts";
import type { Model } from "../../../networks/Model.ts";
import { leadLine } from "../Draft.ts";
import { unpacked } from "../unpacked.ts";

/** Every second article, in the windows that `model` would read. The other articles are kept for testing. */
export function wikipediaWindows(data: string, model: Model) {
  const tokenizer = createTokenizer(model.tokenizer);
  return unpacked(join(data, "wikipedia/articles.tar.gz"), async (folder) => {
    const paths = (await readdir(folder, { recursive: true })).filter((path) => path.endsWith(".txt")).sort();
    const [titles, texts]: [string[], string[]] = [[], []];
    for (const path of paths.filter((_, index) => index % 2 === 0)) {
      const title = basename(path, ".txt").replaceAll("_", " ");
      titles.push(title);
      const lead = path.startsWith("other") ? "" : leadLine(title.replace(/ \(.*/, ""));
      const windows = planWindows(
        await readTextFile(join(folder, path)),
        tokenizer,
        model.config.encoder.maxTokens,
      );
      texts.push(...windows.map(({ text }, index) => (index > 0 && hasAnaphor(text) ? lead + text : text)));
    }
    return { titles, texts };
  });
}
