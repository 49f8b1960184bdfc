/** An entry of a scoreboard, with its place counted from 1. */
export type Ranked<T> = T & { readonly rank: number };

/** Entries by falling score. Equal scores share a rank, and the ranks after them are skipped. */
export function ranked<T extends { readonly id: number; readonly score: number }>(
  entries: readonly T[],
): Ranked<T>[] {
  let rank = 0;
  return [...entries].sort((a, b) => b.score - a.score || a.id - b.id).map((entry, place, all) => {
    if (entry.score !== all[place - 1]?.score) rank = place + 1;
    return { ...entry, rank };
  });
}

/** The first `count` of a ranking, with the viewer in the last place if they are further down. */
export function leaders<T extends { readonly id: number }>(
  ranking: readonly T[],
  count: number,
  me: number | undefined,
): T[] {
  const own = ranking.slice(count).find(({ id }) => id === me);
  return own === undefined ? ranking.slice(0, count) : [...ranking.slice(0, count - 1), own];
}
