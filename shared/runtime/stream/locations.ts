/** Where players' pieces and prey are, for choosing whom a reader in a scoped arena is told of. */
import type { Arena } from "../../arena/arena.ts";
import type { Space } from "../../engine/model.ts";
import { clampCell } from "../../engine/point_index.ts";
import type { Rect } from "../../protocol/tiling.ts";
import type { Point } from "../../rules/homes.ts";
import type { Piece } from "../../rules/placement.ts";

/** From one packet with locations to the next. */
export const LOCATE_TICKS = 15;
/** A row is a piece's id or else `PREY`, its owner, and x and y in steps of the world's grid. */
const FIELDS = 4;
const PREY = 0;
/** Along each side of the world. */
const CELLS = 32;

/** The rows that a packet carries. */
export function locate({ simulation, pieces, members, model, params }: Arena): Int32Array {
  const { predators, obstacles, prey } = simulation;
  const { adopters } = members;
  const scale = 1 / model.space(params).grid;
  const rows = new Int32Array(FIELDS * (pieces.size + adopters.size));
  let at = 0;
  const add = (id: number, owner: number, x: number, y: number) => {
    rows[at++] = id;
    rows[at++] = owner;
    rows[at++] = Math.round(x * scale);
    rows[at++] = Math.round(y * scale);
  };
  for (const { id, owner, x, y } of pieces.eggs) add(id, owner, x, y);
  for (const { count, id, x, y } of [obstacles, predators]) {
    for (let row = 0; row < count; row++) {
      const piece = pieces.get(id[row]);
      if (piece !== undefined) add(piece.id, piece.owner, x[row], y[row]);
    }
  }
  for (let row = 0; adopters.size > 0 && row < prey.count; row++) {
    const member = adopters.get(prey.id[row]);
    if (member !== undefined) add(PREY, member.id, prey.x[row], prey.y[row]);
  }
  return rows.subarray(0, at);
}

/** A piece, or a player's prey, at its latest known point. */
export interface Location extends Point {
  /** Null for a prey. */
  readonly piece: number | null;
  readonly owner: number;
}

/** Finds the locations in a rectangle, at a cost that follows what is found. */
export class LocationIndex {
  readonly #space: Space;
  readonly #cells: Location[][] = Array.from({ length: CELLS * CELLS }, () => []);
  /** By the piece's id, or for a prey by its owner's negated. */
  readonly #byKey = new Map<number, Location>();

  constructor(space: Space, rows: Int32Array = new Int32Array(0)) {
    const { grid } = this.#space = space;
    for (let at = 0; at < rows.length; at += FIELDS) {
      const piece = rows[at] === PREY ? null : rows[at];
      this.#add({ piece, owner: rows[at + 1], x: rows[at + 2] * grid, y: rows[at + 3] * grid });
    }
  }

  /** Adds a piece that has been placed since the rows were made. */
  place({ id, owner, x, y }: Piece): void {
    if (!this.#byKey.has(id)) this.#add({ piece: id, owner, x, y });
  }

  ofPiece(id: number): Location | undefined {
    return this.#byKey.get(id);
  }

  ofPrey(owner: number): Location | undefined {
    return this.#byKey.get(-owner);
  }

  /** Those in a rectangle, or none if there are more than `most`. Some may have gone since. */
  within({ x, y, width, height }: Rect, most: number): Location[] {
    const found: Location[] = [];
    const [right, bottom] = [x + width, y + height];
    const [first, last] = [this.#column(x), this.#column(right)];
    for (let row = this.#row(y), end = this.#row(bottom); row <= end; row++) {
      for (let column = first; column <= last; column++) {
        for (const at of this.#cells[row * CELLS + column]) {
          if (at.x < x || at.x > right || at.y < y || at.y > bottom) continue;
          if (found.push(at) > most) return [];
        }
      }
    }
    return found;
  }

  #add(at: Location): void {
    this.#cells[this.#row(at.y) * CELLS + this.#column(at.x)].push(at);
    this.#byKey.set(at.piece ?? -at.owner, at);
  }

  #column(x: number): number {
    return clampCell((x * CELLS) / this.#space.width, CELLS);
  }

  #row(y: number): number {
    return clampCell((y * CELLS) / this.#space.height, CELLS);
  }
}
