import { francAll } from "franc-min";

/** In UTF-16 code units. A shorter text does not show its language, and a longer one needs no more. */
const SAMPLE = { least: 35, short: 400, most: 3000 };
/** Another language must lead by this much. */
const MARGIN = 0.1;
const NAME = /(?<!\p{L})[A-ZÀ-Þ]\S*|\d+/gu;
const COMMON_ENGLISH = /\b(the|and|of|was|with|that|by|for|from|she|his|its|has|near)\b/;

/** The ISO 639-3 code of a text's language, if that is clearly not `expected`. Names say nothing about it. */
export function otherLanguage(text: string, expected: string): string | undefined {
  const sample = text.slice(0, SAMPLE.most).replace(NAME, "").replace(/\s+/g, " ");
  const guesses = francAll(sample);
  const [best = "und"] = guesses[0] ?? [];
  const score = guesses.find(([code]) => code === expected)?.[1];
  if (best === "und" || best === expected) return undefined;
  if (score === undefined) return best;
  const looksEnglish = expected === "eng" && sample.length < SAMPLE.short && COMMON_ENGLISH.test(sample);
  return sample.length > SAMPLE.least && score < 1 - MARGIN && !looksEnglish ? best : undefined;
}
