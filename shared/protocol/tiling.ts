import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { Space } from "../engine/model.ts";
import { clampCell } from "../engine/point_index.ts";

/** A rectangle in world coordinates. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One way to cut the world into tiles and to thin out what they carry. */
export interface Level {
  /** The side of a tile. The outermost tiles also hold whatever lies beyond them. */
  readonly side: number;
  readonly columns: number;
  readonly rows: number;
  /** Positions are multiples of this. */
  readonly grid: number;
  /** Ticks from one frame to the next. At least one of the model's steps falls in each period. */
  readonly period: number;
  /** Only ids that are a multiple of this power of two are sent, and all players' pieces. */
  readonly stride: number;
}

/** A world with no more agents than this is one tile, and everyone gets the same bytes. */
const ONE_TILE_AGENTS = 2000;
/** Smaller tiles would spend their bytes on agents that cross between them. */
const AGENTS_PER_TILE = 64;
/** The coarsest level shows no more agents than this, so it fits even if the world grows. */
const COARSEST_AGENTS = 400;
/** A coarse level's grid divides its tile's side into this many parts. */
const COARSE_CELLS = 2048;
/** Rate gives way before any agent does. Levels past these halve the sample instead. */
const PERIODS = [1, 3];
/**
 * A 3-D flock is mostly seen whole, so tiles spare it nothing. Before it is sampled it is tried as
 * one tile, at this period and on these multiples of its grid, unless it is too large for any.
 */
const WHOLE = { period: 6, grids: [2, 4], agents: 16_000 };

/** The levels of detail for a world that may come to hold `agents` agents. */
export function planLevels(
  space: Space,
  agents: number,
  stepsPerSecond: number = TICKS_PER_SECOND,
): Level[] {
  const stepTicks = Math.ceil(TICKS_PER_SECOND / stepsPerSecond);
  const longest = Math.max(space.width, space.height);
  const wanted = agents <= ONE_TILE_AGENTS
    ? longest
    : Math.sqrt((space.width * space.height * AGENTS_PER_TILE) / agents);
  let side = space.grid;
  while (side < wanted) side *= 2;

  const levels: Level[] = [];
  const add = (side: number, grid: number, period: number, stride: number) =>
    levels.push({
      side,
      columns: Math.ceil(space.width / side),
      rows: Math.ceil(space.height / side),
      grid,
      period: stepTicks * Math.ceil(period / stepTicks),
      stride,
    });
  for (let index = 0, stride = 1;; index++) {
    if (index >= PERIODS.length) stride *= 2;
    if (index % 2 === 1 && side < longest) side *= 2;
    const grid = index === 0 ? space.grid : Math.max(space.grid, side / COARSE_CELLS);
    const coarser = side > levels[0]?.side || grid > space.grid;
    // What a crowd gets: full detail, at the lower rate.
    if (index === 1 && coarser && stepTicks < PERIODS[1]) {
      add(levels[0].side, space.grid, PERIODS[1], 1);
    }
    add(side, grid, PERIODS[Math.min(index, PERIODS.length - 1)], stride);
    if (index === PERIODS.length - 1 && space.depth > 0 && agents <= WHOLE.agents) {
      let whole = side;
      while (whole < longest) whole *= 2;
      for (const times of WHOLE.grids) add(whole, times * grid, WHOLE.period, 1);
    }
    if (index >= PERIODS.length - 1 && agents / stride <= COARSEST_AGENTS) return levels;
  }
}

/** The last level that differs from full detail in nothing but its rate. */
export function crowdLevel(levels: readonly Level[]): number {
  const [full] = levels;
  return levels.findLastIndex(({ side, grid, stride }) =>
    side === full.side && grid === full.grid && stride === 1
  );
}

/** The number of the tile that holds a point. Tiles are numbered row by row. */
export function tileAt({ side, columns, rows }: Level, x: number, y: number): number {
  return clampCell(y / side, rows) * columns + clampCell(x / side, columns);
}

/** The tiles that a rectangle touches, in rising order. */
export function tilesIn(level: Level, { x, y, width, height }: Rect): number[] {
  const first = tileAt(level, x, y);
  const last = tileAt(level, x + width, y + height);
  const across = (last - first) % level.columns;
  const tiles: number[] = [];
  for (let start = first; start <= last; start += level.columns) {
    for (let tile = start; tile <= start + across; tile++) tiles.push(tile);
  }
  return tiles;
}

/** The middle of a tile along one axis (0 is x), in grid steps. Whole positions count from it. */
export function tileMiddle(level: Level, tile: number, axis: number): number {
  if (axis > 1) return 0;
  const band = axis === 0 ? tile % level.columns : Math.floor(tile / level.columns);
  return Math.floor((band + 0.5) * Math.round(level.side / level.grid));
}
