/** Drops letter case, width and accents. Marks stay outside the Latin script, where they tell words apart. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/(?<=\p{sc=Latin})\p{M}+|\p{Cf}/gu, "")
    .normalize()
    .toLowerCase();
}
