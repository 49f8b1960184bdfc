/** A write costs far more than its bytes, so readers in a crowd get several ticks in each. */
import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import type { ArenaMirror } from "./mirror.ts";

/** At normal speed, where it is a fifth of a second. */
export const MAX_BUNDLE = 12;
/** For one arena's spectators, and for the players of all a process's arenas together. */
const WRITES_PER_SECOND = { spectators: 4800, players: 15_000 };
/** However busy its neighbours are, an arena has one tick in a write for each so many players. */
const PLAYERS_PER_TICK = 10;
/** From this many ticks in a write on, a frame for each would add little but bytes. */
export const CROWD_BUNDLE = 3;

/** What a process's arenas know of each other. */
export interface SharedLoad {
  /** Connected to any of them. */
  players: number;
}

/** Packets in each message to spectators. */
export function spectatorBundle(mirror: ArenaMirror, spectators: number, fixed?: number): number {
  const needed = Math.ceil((spectators * mirror.packetsIn(1)) / WRITES_PER_SECOND.spectators);
  const wanted = fixed ?? Math.max(needed, mirror.packetsIn(1 / TICKS_PER_SECOND));
  return Math.min(wanted, mirror.packetsIn(MAX_BUNDLE / TICKS_PER_SECOND));
}

/** Ticks of normal speed in each message to an arena's players: one, or whole frames of a crowd. */
export function playerBundle(players: number, load: SharedLoad): number {
  const needed = Math.ceil((load.players * TICKS_PER_SECOND) / WRITES_PER_SECOND.players);
  const ticks = Math.min(needed, Math.ceil(players / PLAYERS_PER_TICK), MAX_BUNDLE);
  return ticks <= 1 ? 1 : CROWD_BUNDLE * Math.ceil(ticks / CROWD_BUNDLE);
}
