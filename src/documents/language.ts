import { francAll } from "franc-min";

/** In UTF-16 code units. A shorter text does not show its language, and a longer one needs no more. */
const SAMPLE = { least: 20, most: 2000 };
/** Names and figures tip the guess between languages, so another must lead by this much. */
const MARGIN = 0.15;
const COMMON_ENGLISH = /\b(the|and|of|was|with|that|by|for|from|she|his|its|has)\b/i;

/** The ISO 639-3 code of a text's language, if that is clearly not `expected`. */
export function otherLanguage(text: string, expected: string): string | undefined {
  const sample = text.slice(0, SAMPLE.most);
  const guesses = francAll(sample, { minLength: SAMPLE.least / 2 });
  const [best = "und"] = guesses[0] ?? [];
  const score = guesses.find(([code]) => code === expected)?.[1];
  if (best === "und" || best === expected) return undefined;
  if (score === undefined) return best;
  const looksEnglish = expected === "eng" && sample.length < SAMPLE.most / 4 && COMMON_ENGLISH.test(sample);
  return sample.length > 3 * SAMPLE.least && score < 1 - MARGIN && !looksEnglish ? best : undefined;
}
