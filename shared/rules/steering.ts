/** Who may steer, adopt and dash. The server and the page ask the same functions. */
import type { AgentKind } from "../engine/model.ts";
import { affordableAt, afterPaying } from "./energy.ts";
import { type GameInfo, type GameStanding, isSteered } from "./game_info.ts";
import { type Piece, type Refusal, refuse } from "./placement.ts";
import { TUNING } from "./tuning.ts";

/** Everything but the player that these rules depend on. */
export interface SteeringBoard {
  readonly settings?: { readonly locked: boolean };
  /** Absent in a sandbox. */
  readonly game?: GameInfo;
}

/** Whether players may steer now: in a sandbox, while a game waits, and in the games for it. */
export function steeringAllowed({ settings, game }: SteeringBoard): boolean {
  return !settings?.locked &&
    (!game || game.phase === "waiting" || game.mode === "stadium" || isSteered(game.mode));
}

/** Whether a creature is this player's to steer. */
export function owns(
  pieces: ReadonlyMap<number, Piece>,
  player: { readonly id: number } & Pick<GameStanding, "prey">,
  kind: AgentKind,
  id: number,
): boolean {
  if (kind === "prey") return player.prey === id;
  const piece = pieces.get(id);
  return piece?.kind === "predator" && piece.owner === player.id;
}

/** Decides whether a player may ask for a prey. A spectator is null. */
export function judgeAdoption(
  board: SteeringBoard & { readonly tick: number; readonly paused: boolean },
  player: { readonly readyAt: number } | null,
): { readonly ok: true } | Refusal {
  if (player === null) return refuse("spectator");
  if (board.settings?.locked) return refuse("locked");
  if (board.game && board.game.phase !== "waiting") return refuse("not_in_this_game");
  return !board.paused && board.tick < player.readyAt ? refuse("cooldown") : { ok: true };
}

type Dasher = Pick<GameStanding, "fullAt" | "dashUntil">;

export function isDashing({ dashUntil = 0 }: Dasher, tick: number): boolean {
  return tick < dashUntil;
}

/** A player's energy and dash once they start one at this tick, or null if they cannot. */
export function startDash(player: Dasher, tick: number): Required<Dasher> | null {
  const { energy, dash } = TUNING;
  if (isDashing(player, tick) || tick < affordableAt(energy, player, dash.cost)) return null;
  return { fullAt: afterPaying(energy, player, dash.cost, tick), dashUntil: tick + dash.ticks };
}
