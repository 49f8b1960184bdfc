import type { PieceKind } from "../engine/model.ts";
import type { GameInfo, GameStanding, Side, Team } from "./game_info.ts";

export const TEAM_NAMES: Readonly<Record<Team, string>> = { 0: "Sun", 1: "Moon" };
/** The one kind of piece that each side places. */
export const PIECE_OF: Readonly<Record<Side, PieceKind>> = {
  hunters: "predator",
  keepers: "obstacle",
};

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
