/** Who is on which team, and what makes up for uneven ones. */
import type { PieceKind } from "../engine/model.ts";
import { refillTicks } from "./energy.ts";
import type { GameInfo, GameStanding, Team } from "./game_info.ts";
import { otherTeam } from "./sides.ts";
import { TUNING } from "./tuning.ts";

export type TeamSizes = readonly [number, number];

interface Teammate extends Pick<GameStanding, "team"> {
  readonly online: boolean;
}

/** How many of each team are online. */
export function teamSizes(players: Iterable<Teammate>): TeamSizes {
  const sizes: [number, number] = [0, 0];
  for (const { team, online } of players) if (online && team !== undefined) sizes[team]++;
  return sizes;
}

/** The ids of the players who must change teams to make them even: the latest to have come. */
export function transfers(players: readonly (Teammate & { readonly id: number })[]): number[] {
  const sizes = teamSizes(players);
  const larger = sizes[0] > sizes[1] ? 0 : 1;
  return players.filter(({ team, online }) => online && team === larger)
    .map(({ id }) => id).sort((a, b) => b - a)
    .slice(0, Math.floor(Math.abs(sizes[0] - sizes[1]) / 2));
}

/**
 * For each side's piece, how many players one player on that side stands for.
 * @param strength The number of players that each team is made up to.
 */
export function boosts(
  sizes: TeamSizes,
  hunters: Team,
  strength: number = Math.max(...sizes),
): Record<PieceKind, number> {
  const boost = (team: Team) =>
    sizes[team] === 0 ? 1 : Math.min(TUNING.boost, strength / sizes[team]);
  return { predator: boost(hunters), obstacle: boost(otherTeam(hunters)) };
}

/**
 * What a new player starts with at a tick: a place in the smaller team, and full energy. In the
 * middle of a round it is energy for one piece at its full price, so that coming back as someone
 * new gains little.
 */
export function newcomer(
  game: Pick<GameInfo, "mode" | "phase" | "energy">,
  players: Iterable<Teammate>,
  tick: number,
): GameStanding {
  const { energy } = game;
  const missing = energy.capacity - Math.max(...Object.values(TUNING.energy.cost));
  const fullAt = game.phase === "playing" ? Math.floor(tick) + refillTicks(energy, missing) : 0;
  if (game.mode !== "teams") return { roundScore: 0, fullAt };
  const sizes = teamSizes(players);
  return { roundScore: 0, fullAt, team: sizes[1] < sizes[0] ? 1 : 0 };
}
