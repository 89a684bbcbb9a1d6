import { isoDate } from "../documents/isoDate.ts";
import { hashId } from "./hashId.ts";
import { normaliseName } from "./names.ts";

/** What makes two documents' entities the same. */
export interface EntityKey {
  /** As `keyName` gives it. */
  name: string;
  type: string;
  /** Keeps it apart from others of its name: a document's id, for a bare surname, or that of a split. */
  scope: string | null;
}

export const entityId = (corpus: string, { type, name, scope }: EntityKey) =>
  hashId(corpus, type, name, scope);

/** Types whose entities are only values: they come last in lists, and no path leads through them. */
export const VALUE_TYPES = ["Date", "Number"];
export const isValue = (type: string) => VALUE_TYPES.includes(type);

const HONORIFIC =
  /^((mrs?|ms|miss|dr|prof|professor|sir|dame|president|chancellor|senator|prime minister|minister) )+(?=\S)/;
const LEGAL_SUFFIX =
  /(?<=\S)( (inc|incorporated|corp|corporation|(& |and )?(co|company)|ltd|limited|llc|llp|lp|plc|gmbh|ag|se|sa|spa|nv|bv|ab|asa|oyj?|pty|kg|kk))+$/;
/** Without its suffix, such a name would be a common word. */
const NEEDS_SUFFIX = /^(the|a|an)$/;

/** Short names that texts use without ever spelling them out. */
const WELL_KNOWN = new Map(
  Object.entries({
    us: "united states",
    usa: "united states",
    "united states of america": "united states",
    uk: "united kingdom",
    uae: "united arab emirates",
    ussr: "soviet union",
    un: "united nations",
    eu: "european union",
  }),
);

/** What the spellings of one name share, for an entity of this type. */
export function keyName(name: string, type: string): string {
  if (type === "Date") return isoDate(name) ?? normaliseName(name);
  const plain = normaliseName(name.replace(/(?<=\S)['’]s$/, type === "Organization" ? "$&" : ""));
  if (type === "Person") return plain.replace(HONORIFIC, "");
  if (type !== "Organization" && type !== "Location") return plain;
  const bare = type === "Organization" ? plain.replace(LEGAL_SUFFIX, "").replaceAll(" & ", " and ") : plain;
  return WELL_KNOWN.get(bare) ?? (NEEDS_SUFFIX.test(bare) ? plain : bare);
}

export const wordsOf = (name: string) => name.split(" ");

const MINOR_WORDS = new Set("of the for and in on at de la del von der und für".split(" "));

/** The ways that a name of several words is shortened to its first letters. */
export function initialsOf(name: string): string[] {
  const words = wordsOf(name).filter((word) => /^[a-z]/.test(word));
  const forms = [words.filter((word) => !MINOR_WORDS.has(word)), words].map((some) =>
    some.map((word) => word[0]).join(""),
  );
  return [...new Set(forms)].filter((form) => form.length >= 2);
}

/** A person's name without its middle names. */
export function shortName(name: string): string {
  const words = wordsOf(name);
  const ending = /^(jr|sr|[ivx]+)$/.test(words.at(-1)!) ? 2 : 1;
  const middle = words.slice(1, -ending);
  const isLatin = words.every((word) => /^\p{sc=Latin}+$/u.test(word));
  // "Mary of Teck" and "Ludwig van Beethoven" have no middle name.
  return !isLatin ||
    middle.length > 2 ||
    words[0]!.length < 2 ||
    middle.some((word) => /^(of|the|van|von|der?|la|al|bin|ibn)$/.test(word))
    ? name
    : [words[0], ...words.slice(1).slice(-ending)].join(" ");
}
