import { fold } from "../documents/fold.ts";
import { covers, indexAt, overlap, samePlace } from "../documents/Span.ts";
import { words } from "../documents/words.ts";
import type { Extraction, Mention } from "../extraction/Extraction.ts";
import type { CorpusOntology } from "./CorpusOntology.ts";

/** A trie of the terms' words. */
export interface Terms {
  type?: string;
  next: Map<string, Terms>;
}

/** A word in capitals matches only itself, so that the term "WHO" does not find "who". */
const spelling = (word: string) => (word.length > 1 && !/\p{Ll}/u.test(word) ? word : fold(word));

export function indexTerms({ types }: CorpusOntology): Terms {
  const root: Terms = { next: new Map() };
  for (const { name, terms = [] } of types) {
    for (const term of terms) {
      let node = root;
      for (const { text } of words(term)) {
        if (!node.next.has(spelling(text))) node.next.set(spelling(text), { next: new Map() });
        node = node.next.get(spelling(text))!;
      }
      node.type = name;
    }
  }
  return root;
}

function findTerms(text: string, terms: Terms): Omit<Mention, "entity">[] {
  const all = [...words(text)];
  const found: Omit<Mention, "entity">[] = [];
  for (let first = 0; first < all.length; first++) {
    if (all[first]!.start < (found.at(-1)?.end ?? 0)) continue;
    let longest: (typeof found)[number] | undefined;
    for (let last = first, node: Terms | undefined = terms; node && last < all.length; last++) {
      node = node.next.get(all[last]!.text) ?? node.next.get(fold(all[last]!.text));
      if (node?.type)
        longest = { start: all[first]!.start, end: all[last]!.end, type: node.type, confidence: 1 };
    }
    if (longest) found.push(longest);
  }
  return found;
}

/** Adds a mention for each term, in place of the model's that it overlaps, unless it is only a part of a longer name. */
export function withTerms<T extends Pick<Extraction, "mentions" | "facts">>(
  text: string,
  extraction: T,
  terms: Terms,
): T {
  if (terms.next.size === 0) return extraction;
  const old = extraction.mentions;
  const starts = old.map(({ start }) => start);
  let entities = old.reduce((count, { entity }) => Math.max(count, entity + 1), 0);
  const replaced = new Map<Mention, Mention>();
  const added = findTerms(text, terms).flatMap((term) => {
    const near = old
      .slice(Math.max(0, indexAt(starts, term.start)), indexAt(starts, term.end) + 1)
      .filter((mention) => overlap(mention, term));
    if (near.some((mention) => covers(mention, term) && !samePlace(mention, term))) return [];
    const mention = { ...term, entity: entities++ };
    for (const each of near) replaced.set(each, mention);
    return [mention];
  });
  const mentions = [...old.filter((mention) => !replaced.has(mention)), ...added].sort(
    (a, b) => a.start - b.start,
  );
  const indices = new Map(mentions.map((mention, index) => [mention, index]));
  const moved = (index: number) => indices.get(replaced.get(old[index]!) ?? old[index]!)!;
  return {
    ...extraction,
    mentions,
    facts: extraction.facts.map((fact) => ({
      ...fact,
      subject: moved(fact.subject),
      object: moved(fact.object),
    })),
  };
}
