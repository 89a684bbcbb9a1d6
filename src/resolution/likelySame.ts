import { type EntityKey, initialsOf, isValue, shortName, wordsOf } from "./EntityKey.ts";

export type MergeReason = "SAME_NAME" | "ACRONYM" | "SHORTER_NAME";

/** Keys that may be the same entity as this one, but not surely enough to join it unasked. */
export function likelySame(
  { name, type, scope }: EntityKey,
  types: readonly string[],
): { key: EntityKey; reason: MergeReason }[] {
  if (isValue(type)) return [];
  const suggest = (reason: MergeReason, names: string[], others = [type]) =>
    [...new Set(names)].flatMap((each) =>
      others.map((other) => ({ key: { name: each, type: other, scope: null }, reason })),
    );
  const words = wordsOf(name);
  const shorter =
    type === "Person"
      ? [shortName(name), words.slice(1).join(" "), words.slice(0, -1).join(" ")]
      : type === "Organization"
        ? [words.slice(0, -1).join(" ")]
        : [];
  return [
    ...suggest(
      "SAME_NAME",
      [name],
      types.filter((other) => (other !== type || scope !== null) && !isValue(other)),
    ),
    ...suggest("ACRONYM", type === "Person" ? [] : initialsOf(name).filter((form) => form.length > 2)),
    ...suggest(
      "SHORTER_NAME",
      shorter.filter((each) => each && each !== name && !/ (of|for|and)$/.test(each)),
    ),
  ];
}
