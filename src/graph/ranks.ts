// A rank is a string whose ascending order is a list's order, with no ties. One indexed property then gives both
// the order and a cursor.

const MOST = 10 ** 12 - 1;

export const ascendingRank = (position: number, id = "") => String(position).padStart(12, "0") + id;

export const countRank = (count: number, id: string) => ascendingRank(MOST - count, id);

/** Confidences have four decimals. */
export const confidenceRank = (confidence: number, id: string) =>
  String(10_000 - Math.round(confidence * 10_000)).padStart(5, "0") + id;
