import { joinTokens } from "../../formats/joinTokens.ts";
import type { LabelledDocument } from "../../LabelledDocument.ts";
import { DEFAULT_TYPES } from "../../wikidataRelations.ts";
import { fromFacts } from "../Draft.ts";

import { isName, M, type Mapping, mapped, O, readJson } from "./mapping.ts";

const CORE: Mapping = {
  acquired_by: ["ACQUIRED_BY", O, O],
  competitor_of: ["COMPETITOR_OF", O, O],
  subsidiary_of: ["PARENT_ORGANIZATION", O, O],
  shareholder_of: ["OWNED_BY", O, O, true],
  brand_of: ["OWNED_BY", O, O],
  product_or_service_of: ["PRODUCT_OR_MATERIAL_PRODUCED", M, O, true],
};
/** What two companies are not, if CORE gives them a relation that we lack. */
const BETWEEN_COMPANIES = ["ACQUIRED_BY", "COMPETITOR_OF", "PARENT_ORGANIZATION", "OWNED_BY"];

type Side = "e1" | "e2";
export type CoreRecord = { relation: string; invert_relation: number; context: string[] } & Record<
  `${Side}_${"start" | "end"}`,
  number
> &
  Record<`${Side}_name`, string>;

/** The text of a record, and its two ends in the order of its relation. One that is not a name is the lead. */
export function corePair(record: CoreRecord) {
  const { text, place } = joinTokens(record.context);
  const ends = (["e1", "e2"] as const).map((side) => {
    const span = place(record[`${side}_start`], record[`${side}_end`] + 1)!;
    const isSubject = side === "e1" && !isName(text.slice(span.start, span.end));
    return isSubject ? { lead: record.e1_name.replace(/ \(.*/, "") } : span;
  });
  return { text, ends: record.invert_relation ? ends.reverse() : ends };
}

export async function core(data: string): Promise<LabelledDocument[]> {
  return (await readJson<CoreRecord[]>(data, "core/train.json.gz")).flatMap((record) => {
    const { text, ends } = corePair(record);
    if (ends.some((end) => "start" in end && !isName(text.slice(end.start, end.end)))) return [];
    const mapping = CORE[record.relation];
    // CORE also says "acquired by" of a company that only sold something to the other, or bought something from it.
    if (
      record.relation === "acquired_by" &&
      ends.some((end) => "start" in end && text.endsWith(" from ", end.start))
    )
      return [];
    if (
      !mapping &&
      ["undefined", "merged_with"].includes(record.relation) &&
      ends.some((end) => "lead" in end)
    )
      return [];
    const denied = (mapping ? BETWEEN_COMPANIES.slice(0, 2) : BETWEEN_COMPANIES)
      .filter(
        (relation) =>
          relation !== mapping?.[0] &&
          mapping?.[1] !== M &&
          !(relation === "ACQUIRED_BY" && mapping && mapping[0] !== "COMPETITOR_OF"),
      )
      .flatMap((relation) => [
        mapped([relation, O, O], ends[0]!, ends[1]!),
        mapped([relation, O, O, true], ends[0]!, ends[1]!),
      ])
      .map((draft) => ({ ...draft, confidence: 0 }));
    const stated = mapping ? [mapped(mapping, ends[0]!, ends[1]!)] : [];
    const reverse =
      record.relation === "acquired_by"
        ? [{ ...mapped(["ACQUIRED_BY", O, O, true], ends[0]!, ends[1]!), confidence: 0 }]
        : [];
    return [fromFacts(text, [...stated, ...reverse, ...denied], [], DEFAULT_TYPES)];
  });
}
