/** Carries out players' requests to place and remove pieces, and to adopt prey. */
import type { Answer } from "../protocol/messages.ts";
import {
  capOf,
  hatchTicks,
  judgePlacement,
  judgeRemoval,
  optionsOf,
  type Piece,
  type Refusal,
  refuse,
} from "../rules/placement.ts";
import { judgeAdoption } from "../rules/steering.ts";
import { assignPrey } from "./adoption.ts";
import type { CommandOf } from "./commands.ts";
import type { ArenaContext } from "./context.ts";
import type { Game } from "./game/game.ts";
import type { Member } from "./member.ts";

interface PlacingContext extends ArenaContext {
  readonly game: Game;
}

function rejection(seq: number, { reason, message }: Refusal): Answer {
  return { type: "rejected", seq, reason, message };
}

function put(
  arena: PlacingContext,
  member: Member,
  command: CommandOf<"place">,
  id: number,
): Answer {
  const { seq, kind, x, y, option } = command;
  const { tick, limits, game, pieces } = arena;
  const activeAt = kind === "predator" ? tick + hatchTicks(limits, game.info) : tick;
  const chosen = option === undefined ? {} : { option };
  const piece: Piece = { id, kind, owner: member.id, x, y, activeAt, born: false, ...chosen };
  pieces.place(piece, tick);
  game.charge(member, kind);
  member.readyAt = tick + limits.cooldown;
  return member.accept(seq, id, tick);
}

/** @param member Null for a spectator. */
export function place(
  arena: PlacingContext,
  member: Member | null,
  command: CommandOf<"place">,
): Answer {
  const { seq, kind, x, y, option } = command;
  const { model, params, tick, paused, limits, settings, pieces, simulation } = arena;
  const board = {
    tick,
    paused,
    limits,
    settings,
    pieces,
    holdings: pieces.holdings,
    players: arena.members,
    game: arena.game.info,
    space: model.space(params),
    look: model.look(params),
    predatorOptions: optionsOf(model.info),
    obstacles: simulation.obstacles,
  };
  const placer = member && { id: member.id, readyAt: member.readyAt, ...member.standing };
  const verdict = judgePlacement(board, placer, kind, x, y, option);
  if (!verdict.ok) return rejection(seq, verdict);
  if (verdict.replaces !== null) pieces.withdraw(verdict.replaces);
  return put(arena, member!, command, simulation.claimId());
}

/** @param member Null for a spectator. */
export function remove(
  arena: PlacingContext,
  member: Member | null,
  command: CommandOf<"remove">,
): Answer {
  const { seq, id } = command;
  const verdict = judgeRemoval({ pieces: arena.pieces, game: arena.game.info }, member, id);
  if (!verdict.ok) return rejection(seq, verdict);
  arena.pieces.withdraw(id);
  return member!.accept(seq, id, arena.tick);
}

/** @param member Null for a spectator. */
export function adopt(
  arena: PlacingContext,
  member: Member | null,
  { seq }: CommandOf<"adopt">,
): Answer {
  const { tick, paused, settings, limits } = arena;
  const verdict = judgeAdoption({ tick, paused, settings, game: arena.game.info }, member);
  if (!verdict.ok) return rejection(seq, verdict);
  const id = assignPrey(arena, member!);
  if (id === null) return rejection(seq, refuse("no_prey"));
  member!.readyAt = tick + limits.cooldown;
  return member!.accept(seq, id, tick);
}

/** Places a piece whatever the rules say, under the id that it was given once if that is free. */
export function imposePlacement(
  arena: PlacingContext,
  member: Member,
  command: CommandOf<"place">,
  id = 0,
): void {
  const { simulation, pieces, limits, game } = arena;
  let claimed = simulation.claimId();
  while (claimed < id) claimed = simulation.claimId();
  const own = pieces.holdings.of(member.id).filter(({ kind, born }) =>
    kind === command.kind && !born
  );
  if (own.length >= capOf(limits, game.info, command.kind)) pieces.withdraw(own[0].id);
  put(arena, member, command, claimed);
}

/** Removes a piece whatever the rules say, if it is still there. */
export function imposeRemoval(
  arena: PlacingContext,
  member: Member,
  command: CommandOf<"remove">,
): void {
  const { seq, id } = command;
  if (arena.pieces.has(id)) arena.pieces.withdraw(id);
  member.accept(seq, id, arena.tick);
}
