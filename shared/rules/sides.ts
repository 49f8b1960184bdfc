import type { PieceKind } from "../engine/model.ts";
import type { GameInfo, GameStanding, Side, Team } from "./game_info.ts";

export const TEAM_NAMES: Readonly<Record<Team, string>> = { 0: "Sun", 1: "Moon" };
/** The sides of `stadium`. */
export const SIDE_NAMES: readonly string[] = ["Sun", "Moon", "Star", "Comet"];
/** The one kind of piece that each side places. */
export const PIECE_OF: Readonly<Record<Side, PieceKind>> = {
  hunters: "predator",
  keepers: "obstacle",
};

/** Newcomers take the sides in turn. So a player keeps theirs in a new world, and after the queue. */
export function stadiumSideOf(player: number): number {
  return (player - 1) % SIDE_NAMES.length;
}

export function otherTeam(team: Team): Team {
  return team === 0 ? 1 : 0;
}

/** The side that a player is on in this round, or null where there are no sides. */
export function sideOf(
  game: Pick<GameInfo, "match"> | undefined,
  { team }: Pick<GameStanding, "team">,
): Side | null {
  if (game?.match === undefined || team === undefined) return null;
  return team === game.match.hunters ? "hunters" : "keepers";
}
