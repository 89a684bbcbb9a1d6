export const MAPPINGS = ["start", "end", "length"] as const;
export type Mapping = (typeof MAPPINGS)[number];

type WordRange = [first: number, last: number];

const ORDERS: Record<Mapping, (a: WordRange, b: WordRange) => number> = {
  start: (a, b) => a[0] - b[0] || a[1] - b[1],
  end: (a, b) => a[1] - b[1] || b[0] - a[0],
  length: (a, b) => a[1] - a[0] - (b[1] - b[0]) || a[0] - b[0],
};

/**
 * The SMHS paper's span tagger (Eq. 2): every span of up to `window` of `n` words, in the order that the LSTM
 * reads them. There are ((2n + 1)w − w²) / 2 (Eq. 1).
 */
export function tagSpans(n: number, window: number, mapping: Mapping): WordRange[] {
  const spans: WordRange[] = [];
  for (let first = 0; first < n; first++) {
    for (let last = first; last < Math.min(n, first + window); last++) spans.push([first, last]);
  }
  return spans.sort(ORDERS[mapping]);
}
