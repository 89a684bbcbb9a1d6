import type { WindowReading } from "./decodeWindow.ts";

/** Ranks the names of one entity: more words, then more letters, is fuller. Never 0 for different names. */
function compareFullness(a: string, b: string): number {
  return a.split(" ").length - b.split(" ").length || a.length - b.length || (a < b ? 1 : -1);
}

function sharedCount(a: Set<number>, b: Set<number>): number {
  const [smaller, larger] = a.size < b.size ? [a, b] : [b, a];
  let count = 0;
  for (const item of smaller) if (larger.has(item)) count++;
  return count;
}

/**
 * Joins a document's names across its windows, and returns the fullest name of each one's entity.
 *
 * Taking every link that some window saw would chain "Larry Page" to "Carl Page" through "Page", and in a long
 * document everything to everything. So a name follows just one fuller name: the one that it was joined to most
 * often, provided that was in at least half of the windows that held both.
 */
export function linkNames(readings: readonly WindowReading[]): (name: string) => string {
  const windowsOf = new Map<string, Set<number>>();
  const votes = new Map<string, Map<string, number>>();
  for (const [window, { mentions }] of readings.entries()) {
    const entityOf = new Map(mentions.map(({ name, entity }) => [name, entity]));
    for (const [name, entity] of entityOf) {
      windowsOf.set(name, (windowsOf.get(name) ?? new Set<number>()).add(window));
      for (const [other, otherEntity] of entityOf) {
        if (entity !== otherEntity || name === other || compareFullness(other, name) < 0) continue;
        const tally = votes.get(name) ?? new Map<string, number>();
        votes.set(name, tally.set(other, (tally.get(other) ?? 0) + 1));
      }
    }
  }

  const fuller = new Map<string, string>();
  for (const [name, tally] of votes) {
    const [winner] = [...tally]
      .filter(([other, count]) => 2 * count >= sharedCount(windowsOf.get(name)!, windowsOf.get(other)!))
      .sort((a, b) => b[1] - a[1]);
    if (winner) fuller.set(name, winner[0]);
  }
  const fullest = (name: string): string => (fuller.has(name) ? fullest(fuller.get(name)!) : name);
  return fullest;
}
