import type { Floats } from "../engine/agents.ts";
import { shortest } from "../engine/flocking/geometry.ts";
import type { Look, ModelInfo, PieceKind, Space } from "../engine/model.ts";
import { affordableAt } from "./energy.ts";
import { type GameInfo, type GameStanding, isPractice, isSteered } from "./game_info.ts";
import { Holdings } from "./holdings.ts";
import type { Limits } from "./limits.ts";
import { PIECE_OF, sideOf } from "./sides.ts";
import { TUNING } from "./tuning.ts";

/** A predator or obstacle that belongs to a player. */
export interface Piece {
  readonly id: number;
  readonly kind: PieceKind;
  /** The player's id. */
  readonly owner: number;
  /** Where it was placed or born. */
  readonly x: number;
  readonly y: number;
  /** The tick at which it enters the model. Until then a predator is only a warning. */
  readonly activeAt: number;
  /** True for the offspring of a player's predator, which counts against no cap. */
  readonly born: boolean;
  /** What its player chose for a predator, if they chose. */
  readonly option?: string;
}

/** Everything that a verdict depends on. The server and the page each build one. */
export interface Board {
  readonly tick: number;
  readonly paused: boolean;
  readonly space: Pick<Space, "width" | "height" | "periodic">;
  readonly look: Look;
  readonly limits: Limits;
  readonly settings?: { readonly locked: boolean };
  /** Absent in a sandbox. */
  readonly game?: GameInfo;
  /** What a player may choose among for a predator. Absent if the model offers no choice. */
  readonly predatorOptions?: readonly string[];
  readonly pieces: ReadonlyMap<number, Piece>;
  /** The same pieces by their owner, from whoever keeps such an index. */
  readonly holdings?: Holdings<Piece>;
  /** Who is here, by id. Without it, everyone counts as here. */
  readonly players?: ReadonlyMap<number, { readonly online: boolean }>;
  readonly obstacles: {
    readonly count: number;
    readonly x: Floats;
    readonly y: Floats;
    readonly fields: Readonly<Record<string, Floats>>;
  };
}

/** The player who asks. A spectator is null. */
export interface Placer extends Pick<GameStanding, "team" | "fullAt"> {
  readonly id: number;
  /** The first tick at which they may place again. */
  readonly readyAt: number;
}

const MESSAGES = {
  spectator: "Join as a player first.",
  locked: "The host has locked placing.",
  between_rounds: "Wait for the round to start.",
  wrong_side: "Hunters place only predators, and keepers only obstacles.",
  not_in_this_game: "In this game you steer the creature that you are given.",
  no_prey: "Every prey has a player already.",
  no_energy: "Wait for your energy to refill.",
  no_such_option: "That is not one of the choices for this piece.",
  outside: "That is outside the arena.",
  blocked: "An obstacle is in the way.",
  arena_full: "The host allows none of these.",
  cooldown: "Wait a moment before you place again.",
  no_such_piece: "That piece is not in the arena.",
  not_yours: "You can remove only your own pieces.",
} as const;

export interface Refusal {
  readonly ok: false;
  readonly reason: keyof typeof MESSAGES;
  readonly message: string;
}

/** A placement that is allowed names the piece that gives way to it, if any. */
export type Verdict = { readonly ok: true; readonly replaces: number | null } | Refusal;

export function refuse(reason: Refusal["reason"]): Refusal {
  return { ok: false, reason, message: MESSAGES[reason] };
}

/** The options of the parameter that a model lets players choose for each predator, if it has one. */
export function optionsOf({ params, predatorOption }: ModelInfo): readonly string[] | undefined {
  const spec = predatorOption === undefined ? undefined : params[predatorOption];
  return spec?.kind === "choice" ? spec.options : undefined;
}

/** How many ticks a predator that is placed now shows as a warning. */
export function hatchTicks({ hatch }: Limits, game: GameInfo | undefined): number {
  return game?.phase === "playing" ? Math.min(hatch, TUNING.hatch[game.mode]) : hatch;
}

/** How many pieces of a kind one player keeps. An outnumbered team's players keep more. */
export function capOf(limits: Limits, game: GameInfo | undefined, kind: PieceKind): number {
  const boost = game?.phase === "playing" ? game.match?.boost[kind] : undefined;
  return Math.ceil(limits.perPlayer[kind] * (boost ?? 1));
}

function touchesObstacle(board: Board, x: number, y: number, radius: number): boolean {
  const { obstacles, space: { width, height, periodic } } = board;
  for (let row = 0; row < obstacles.count; row++) {
    const dx = shortest(obstacles.x[row] - x, periodic ? width : 0);
    const dy = shortest(obstacles.y[row] - y, periodic ? height : 0);
    const reach = obstacles.fields.size[row] + radius;
    if (dx * dx + dy * dy < reach * reach) return true;
  }
  return false;
}

/** The ids of a player's placed pieces of a kind. */
function placedBy(holdings: Holdings<Piece>, owner: number, kind: PieceKind): number[] {
  return holdings.of(owner).filter((piece) => piece.kind === kind && !piece.born)
    .map(({ id }) => id);
}

/**
 * The piece that gives way in a full arena: the oldest of a player who is away, or else of whoever
 * would have the most, and among equals of whoever joined last.
 */
function yielding(
  { players }: Board,
  holdings: Holdings<Piece>,
  kind: PieceKind,
  placer: number,
): number {
  const { ids } = [...holdings.owners()]
    .map((id) => {
      const ids = placedBy(holdings, id, kind);
      const away = Number(players?.get(id)?.online === false);
      return { id, ids, away, count: ids.length + Number(id === placer) };
    })
    .filter(({ ids }) => ids.length > 0)
    .reduce((a, b) => (a.away - b.away || a.count - b.count || a.id - b.id) > 0 ? a : b);
  return Math.min(...ids);
}

/** Decides whether a player may put a piece at a point. */
export function judgePlacement(
  board: Board,
  player: Placer | null,
  kind: PieceKind,
  x: number,
  y: number,
  option?: string,
): Verdict {
  if (player === null) return refuse("spectator");
  if (board.settings?.locked) return refuse("locked");
  const game = isPractice(board.game) ? undefined : board.game;
  if (game && isSteered(game.mode)) return refuse("not_in_this_game");
  if (game && game.phase !== "playing") return refuse("between_rounds");
  const side = sideOf(game, player);
  if (side !== null && kind !== PIECE_OF[side]) return refuse("wrong_side");
  if (option !== undefined && !(kind === "predator" && board.predatorOptions?.includes(option))) {
    return refuse("no_such_option");
  }
  // Written as a negation so that NaN is outside too.
  if (!(x >= 0 && x <= board.space.width && y >= 0 && y <= board.space.height)) {
    return refuse("outside");
  }
  const radius = kind === "predator" ? board.look.predatorRadius : board.look.obstacleRadius;
  if (touchesObstacle(board, x, y, radius)) return refuse("blocked");

  const holdings = board.holdings ?? new Holdings(board.pieces.values());
  const own = placedBy(holdings, player.id, kind);
  const capped = own.length > 0 && own.length >= capOf(board.limits, game, kind);
  let replaces = capped ? Math.min(...own) : null;
  if (replaces === null && holdings.placed[kind] >= board.limits.perArena[kind]) {
    if (board.limits.perArena[kind] === 0) return refuse("arena_full");
    replaces = yielding(board, holdings, kind, player.id);
  }
  if (game && board.tick < affordableAt(game.energy, player, game.energy.cost[kind])) {
    return refuse("no_energy");
  }
  // A cooldown counts ticks, so in a paused arena it would never end.
  if (!board.paused && board.tick < player.readyAt) return refuse("cooldown");
  return { ok: true, replaces };
}

/** Decides whether a player may take a piece out. */
export function judgeRemoval(
  board: Pick<Board, "pieces" | "game">,
  player: Placer | null,
  id: number,
): { readonly ok: true } | Refusal {
  if (player === null) return refuse("spectator");
  const { game } = board;
  if (game && game.phase !== "waiting" && isSteered(game.mode)) return refuse("not_in_this_game");
  const piece = board.pieces.get(id);
  if (piece === undefined) return refuse("no_such_piece");
  return piece.owner === player.id ? { ok: true } : refuse("not_yours");
}
