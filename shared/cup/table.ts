/** How a cup's table follows the arena: its rounds, its names, and those who are sent out. */
import type { ResultsUpdate, RoundRecord } from "../arena/results.ts";
import type { Player } from "../protocol/messages.ts";
import { pointsFor, pointsOfRound } from "./points.ts";
import { type CupRecords, MAX_ENTRANTS } from "./records.ts";

/**
 * Adds a round's points, and returns whether it ends a round of the cup. The second half of a match
 * counts only after its first, and the points of a first half that has no second are taken back.
 */
export function addRound(
  records: CupRecords,
  round: RoundRecord,
  players: ReadonlyMap<number, Player>,
): boolean {
  const { entrants } = records;
  const { halfway, played, sides, revision } = records.current!;
  const half = round.match?.half;
  if (half === 2 && !halfway) return false;
  for (const entrant of half === 2 ? [] : entrants.all()) {
    if (entrant.gained === 0) continue;
    const points = entrant.points - (halfway ? entrant.gained : 0);
    if (points === 0) entrants.delete(entrant.player);
    else entrants.set([entrant.player], { ...entrant, points, gained: 0 });
  }
  for (const [player, earned] of pointsOfRound(round)) {
    const known = entrants.get(player);
    if (earned === 0 || (known === undefined && entrants.size >= MAX_ENTRANTS)) continue;
    const { name = "", colour = 0, bot } = players.get(player) ?? known ?? {};
    const [points, gained] = [(known?.points ?? 0) + earned, (known?.gained ?? 0) + earned];
    entrants.set([player], { player, name, colour, ...bot && { bot }, points, gained });
  }
  records.amend({
    halfway: half === 1,
    played: played + Number(half !== 1),
    sides: round.sides
      ? pointsFor(round.sides).map((more, at) => more + (sides?.[at] ?? 0))
      : sides,
    revision: revision + 1,
  });
  return half !== 1;
}

/** Takes the names that the arena shows now. Returns whether any has changed. */
export function followNames({ entrants }: CupRecords, players: Iterable<Player>): boolean {
  let changed = false;
  for (const { id, name } of players) {
    const entrant = entrants.get(id);
    if (entrant === undefined || entrant.name === name) continue;
    entrants.set([id], { ...entrant, name });
    changed = true;
  }
  return changed;
}

/** For when the rule on names changes: the arena applies it only to those who have a seat. */
export function forgetUnseatedNames(
  { entrants }: CupRecords,
  seated: ReadonlyMap<number, Player>,
): void {
  for (const entrant of entrants.all()) {
    if (!seated.has(entrant.player)) entrants.set([entrant.player], { ...entrant, name: "" });
  }
}

/** Takes out whoever was kicked, banned or deleted. Returns whether the table has changed. */
export function followResults(records: CupRecords, { erased, players }: ResultsUpdate): boolean {
  const { entrants, progress } = records;
  const before = entrants.size;
  if (erased) entrants.deleteWhere(() => true);
  for (const [id, record] of players) if (!record?.key) entrants.delete(id);
  if (progress === undefined || (!erased && entrants.size === before)) return false;
  records.amend({ revision: progress.revision + 1, ...erased && { sides: null } });
  return true;
}
