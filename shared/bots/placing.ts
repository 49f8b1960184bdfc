/** Where bots mean to tap. */
import type { PieceKind } from "../engine/model.ts";
import type { Random } from "../engine/random.ts";
import type { Point, Sight } from "./sight.ts";

/** A moment at which a bot can afford a piece. */
export interface PlacingTurn {
  readonly sight: Sight;
  readonly kind: PieceKind;
  /** Ticks until the tap lands. */
  readonly delay: number;
  /** Whether its energy is so near full that waiting would waste some. */
  readonly brimming: boolean;
  readonly random: Random;
}

/** Returns null to wait. */
export type PlacingStrategy = (turn: PlacingTurn) => Point | null;

/** How many places a thoughtful hunter weighs at one look. */
const CANDIDATES = 30;
/** A crowd is the prey within this many ticks' travel of a point, at their mean speed. */
const CROWD_TICKS = 8;
/** A thoughtful hunter saves its energy until it sees as good a chance as a crowd of so many. */
const WORTHWHILE = 10;

function pick<Item>(items: readonly Item[], random: Random): Item | null {
  return items[Math.floor(random.next() * items.length)] ?? null;
}

function middle(points: readonly Point[]): Point {
  const mean = (axis: "x" | "y") => points.reduce((sum, at) => sum + at[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

/** Aims at where the best crowd will be as the predator hatches, clear of rivals and keepers. */
function ambush({ sight, delay, brimming, random }: PlacingTurn): Point | null {
  const { space, pieces, game, tick } = sight;
  const prey = sight.all("prey");
  const speed = prey.reduce((sum, { velocity }) => sum + velocity.length, 0) / prey.length;
  const radius = CROWD_TICKS * speed;
  const later = prey.map((mover) => sight.ahead(mover, delay + sight.hatch));
  const spoiled = (at: Point) =>
    pieces.some((piece) =>
      piece.kind === "obstacle"
        ? sight.isNear(piece, at, game.match?.reach ?? radius)
        : piece.activeAt > tick && sight.isNear(piece, at, 2 * radius)
    );
  let best: Point[] = [];
  for (let tries = 0; tries < CANDIDATES && later.length > 0; tries++) {
    const at = pick(later, random)!;
    const crowd = later.filter((other) => sight.isNear(at, other, radius));
    const better = best.length === 0 || sight.worth(crowd.length) > sight.worth(best.length);
    if (better && !spoiled(at)) best = crowd;
  }
  if (best.length === 0) return null;
  if (!brimming && sight.worth(best.length) < sight.worth(WORTHWHILE)) return null;
  // Across the seam of a periodic world, a mean of places is nowhere near them.
  return space.periodic ? best[0] : middle(best);
}

/** Covers the egg, or cuts off the predator, that will have the most prey about it. */
function guard({ sight, delay, random }: PlacingTurn): Point | null {
  const { pieces, tick } = sight;
  const { reach } = sight.game.match!;
  const owned = new Set(pieces.map(({ id }) => id));
  const threats = [
    ...pieces.filter(({ activeAt }) => activeAt > tick + delay),
    ...sight.all("predator").filter(({ id }) => owned.has(id))
      .map((mover) => sight.ahead(mover, delay)),
  ];
  const later = sight.all("prey").map((mover) => sight.ahead(mover, delay));
  let best: Point | null = null;
  let worst = 0;
  for (const at of threats) {
    if (pieces.some((piece) => piece.kind === "obstacle" && sight.isNear(piece, at, reach))) {
      continue;
    }
    // Keepers who all chose alike would all stop the same predator.
    const danger = later.filter((prey) => sight.isNear(at, prey, 2 * reach)).length *
      random.next();
    if (danger > worst) [best, worst] = [at, danger];
  }
  return best;
}

export const PLACING = {
  idle: () => null,
  random: ({ sight: { space }, random }) => ({
    x: random.between(0, space.width),
    y: random.between(0, space.height),
  }),
  /** Taps on some prey, or as a keeper on some predator, where it is now. */
  naive: ({ sight, kind, random }) =>
    pick(sight.all(kind === "predator" ? "prey" : "predator"), random)?.position ?? null,
  thoughtful: (turn) => turn.kind === "predator" ? ambush(turn) : guard(turn),
} satisfies Record<string, PlacingStrategy>;
