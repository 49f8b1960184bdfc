/** Who may play in an arena. It belongs to the arena's link, and outlasts any world there. */
import { changeSettings, flatSettings } from "../rules/settings.ts";
import type { Arena } from "./arena.ts";
import type { Ban } from "./members.ts";

export interface JoinPolicy {
  readonly bans: readonly Ban[];
  readonly doorClosed: boolean;
  readonly locked: boolean;
  readonly generatedNames: boolean;
  readonly approveNames: boolean;
  /** How many seats there are. */
  readonly players: number;
}

export function doorOf({ members, settings }: Arena): JoinPolicy {
  const { doorClosed, locked, generatedNames, approveNames, players } = flatSettings(settings);
  return { bans: members.bans, doorClosed, locked, generatedNames, approveNames, players };
}

/** Gives a new arena the door of the one whose link it takes. Of each pair the stricter holds. */
export function inheritDoor(arena: Arena, door: Partial<JoinPolicy>): void {
  const own = doorOf(arena);
  arena.settings = changeSettings(arena.settings, {
    doorClosed: own.doorClosed || door.doorClosed === true,
    locked: own.locked || door.locked === true,
    generatedNames: own.generatedNames || door.generatedNames === true,
    approveNames: own.approveNames || door.approveNames === true,
    players: Math.min(own.players, door.players ?? Infinity),
  });
  arena.members.bans = door.bans ?? [];
}
