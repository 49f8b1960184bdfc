import type { Farewell } from "./farewells.ts";

/** A player's connection, direct or through a relay. */
export interface Seated {
  dismiss(why: Farewell | "restarting"): void;
}

let connections = 0;

/** A number by which an arena tells one of a player's connections from their others. */
export function newConnection(): number {
  return ++connections;
}

/** Gives a player's seat to a connection, and ends the one that had it. */
export function takeSeat(seats: Map<number, Seated>, player: number, taker: Seated): void {
  seats.get(player)?.dismiss("replaced");
  seats.set(player, taker);
}
