import { fold } from "../documents/fold.ts";
import { words } from "../documents/words.ts";
import { memoised } from "../memoised.ts";

/** A mention's text as a name: line breaks and other runs of white space become one space. */
export function displayName(text: string): string {
  return text.replace(/\s+/g, " ").normalize();
}

/** What two spellings of one name share. Symbols stay, since "C++" is not "C" and "1.5" is not "15". */
export const normaliseName = memoised((name) => {
  const folded = fold(name);
  const plain = folded
    .replace(/(?<=(?<![\p{L}\p{N}])\p{L})\./gu, "") // U.S.
    .replace(/['’]/g, "")
    .replace(/[.,\p{Pd}](?!\p{N})|(?<=\p{L})\p{Pd}|["`\p{Pi}\p{Pf}]/gu, " ");
  const parts = Array.from(words(plain), ({ text }) => text);
  if (parts[0] === "the" && parts.length > 1) parts.shift();
  return parts.join(" ") || folded;
});

const UNSPACED = /^[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]/u;

/**
 * The words that a text is searched by: only letters and digits, so none can be query syntax. In scripts where a
 * word is one character, each two in a row are a term too.
 */
export function searchTerms(text: string): string[] {
  const all = [...words(fold(text))].filter((word) =>
    /^[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,99}$/u.test(word.text),
  );
  const terms = all.flatMap((word, index) => {
    const next = all[index + 1];
    return next?.start === word.end && UNSPACED.test(word.text) && UNSPACED.test(next.text)
      ? [word.text, word.text + next.text]
      : [word.text];
  });
  return [...new Set(terms)];
}
