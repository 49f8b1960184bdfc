/** Joins with less than this between them, in milliseconds, are one burst. */
const BURST_GAP_MS = 1000;

interface Joiner {
  readonly joinedAt: number | null;
}

/** Where the largest burst of joins starts, among players in the order of joining. */
export function floodStart(players: readonly Joiner[]): number {
  let largest = { start: 0, size: 0 };
  let start = 0;
  players.forEach(({ joinedAt }, at) => {
    const last = players[at - 1]?.joinedAt ?? null;
    if (joinedAt === null || last === null || joinedAt - last >= BURST_GAP_MS) start = at;
    if (at - start + 1 >= largest.size) largest = { start, size: at - start + 1 };
  });
  return largest.start;
}
