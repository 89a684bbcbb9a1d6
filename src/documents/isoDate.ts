export const DATE_ORDERS = ["dmy", "mdy"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const WEEKDAY = /^(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b\.?,?\s*/;
const TIME = /(t|,?\s+(at\s+)?)\d{1,2}:\d\d.*$/;
const NUMERIC = /^(\d{1,2})([./-])\s?(\d{1,2})\2\s?(\d{4}|\d\d)$/;

const bare = (text: string) =>
  text.trim().normalize("NFKC").toLowerCase().replace(WEEKDAY, "").replace(TIME, "");
const fullYear = (year: string) =>
  year.length === 2 ? Number(year) + (Number(year) < 50 ? 2000 : 1900) : Number(year);

function format(year: number, month?: number, day?: number): string | undefined {
  const date = new Date(Date.UTC(2000, (month ?? 1) - 1, day ?? 1));
  date.setUTCFullYear(year);
  if (date.getUTCMonth() + 1 !== (month ?? 1) || date.getUTCDate() !== (day ?? 1)) return undefined;
  return date.toISOString().slice(0, day ? 10 : month ? 7 : 4);
}

/** The order of a date such as 13/01/2024, where the date itself shows it. Dots are used only with the day first. */
export function dateOrderOf(text: string): DateOrder | undefined {
  const [, first, separator, second] = NUMERIC.exec(bare(text)) ?? [];
  if (Number(second) > 12) return "mdy";
  return Number(first) > 12 || separator === "." ? "dmy" : undefined;
}

/**
 * A date as ISO 8601, at the precision written: 1867, 1867-11 or 1867-11-07. Undefined for anything else, and for a
 * date such as 01/02/2024 unless its order is given.
 */
export function isoDate(text: string, order?: DateOrder): string | undefined {
  if (text.length > 100) return undefined;
  const date = bare(text);
  const [, year, month, day] =
    /^(\d{4})(?:[-/.年](\d\d?)(?:[-/.月](\d\d?)日?|月)?|年)?$/.exec(date) ??
    /^(\d{4})(\d\d)(\d\d)$/.exec(date) ??
    [];
  if (year) return format(Number(year), month ? Number(month) : undefined, day ? Number(day) : undefined);

  const [, first, , second, last] = NUMERIC.exec(date) ?? [];
  if (last) {
    const known = Number(first) === Number(second) ? "dmy" : (dateOrderOf(date) ?? order);
    const [inMonth, inYear] = known === "dmy" ? [first, second] : [second, first];
    return known && format(fullYear(last), Number(inYear), Number(inMonth));
  }

  const parts = date
    .replace(/(?<=\d)(st|nd|rd|th)\b/g, "")
    .split(/(?:[\s,./-]|\bof\b|^the\b)+/)
    .filter(Boolean);
  const names = parts.filter((part) => !/^\d+$/.test(part));
  const named =
    1 + MONTHS.findIndex((name) => names.length === 1 && names[0]!.length >= 3 && name.startsWith(names[0]!));
  const numbers = parts
    .filter((part) => /^\d+$/.test(part))
    .sort((a, b) => Number(a.length > 2) - Number(b.length > 2));
  if (named === 0 || numbers.length > 2 || !/^(\d{4}|\d\d)$/.test(numbers.at(-1) ?? "")) return undefined;
  if (numbers.length === 1) return numbers[0]!.length === 4 ? format(Number(numbers[0]), named) : undefined;
  return format(fullYear(numbers[1]!), named, Number(numbers[0]));
}
