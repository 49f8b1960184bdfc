/** Where players' pieces and prey are, for choosing whom a reader in a scoped arena is told of. */
import type { Arena } from "../../arena/arena.ts";
import type { Space } from "../../engine/model.ts";
import { clampCell } from "../../engine/point_index.ts";
import type { Player } from "../../protocol/messages.ts";
import type { Rect } from "../../protocol/tiling.ts";
import type { Point } from "../../rules/homes.ts";
import type { Piece } from "../../rules/placement.ts";
import type { Listed, Listings } from "./listing.ts";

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

/** A piece, or a player's prey, at its latest known point in steps of the world's grid. */
export interface Location {
  /** Null for a prey. */
  readonly piece: Listed<Piece> | null;
  readonly owner: Listed<Player> | undefined;
  readonly column: number;
  readonly row: number;
}

/** Finds the locations in a rectangle, at a cost that follows what is found. */
export class LocationIndex {
  readonly #space: Space;
  readonly #listings: Listings;
  readonly #cells: Location[][] = Array.from({ length: CELLS * CELLS }, () => []);
  /** By the piece's id, or for a prey by its owner's negated. */
  readonly #byKey = new Map<number, Location>();

  constructor(space: Space, listings: Listings, rows: Int32Array = new Int32Array(0)) {
    this.#space = space;
    this.#listings = listings;
    for (let at = 0; at < rows.length; at += FIELDS) {
      this.#add(rows[at], rows[at + 1], rows[at + 2], rows[at + 3]);
    }
  }

  /** Adds a piece that has been placed since the rows were made. */
  place({ id, owner, x, y }: Piece): void {
    const { grid } = this.#space;
    if (!this.#byKey.has(id)) this.#add(id, owner, Math.round(x / grid), Math.round(y / grid));
  }

  ofPiece(id: number): Point | undefined {
    const at = this.#byKey.get(id);
    return at && { x: at.column * this.#space.grid, y: at.row * this.#space.grid };
  }

  ofPrey(owner: number): Point | undefined {
    return this.ofPiece(-owner);
  }

  /** Those in a rectangle, or null if there are more than `most`. Some may have gone since. */
  within({ x, y, width, height }: Rect, most: number): Location[] | null {
    const found: Location[] = [];
    const { grid } = this.#space;
    const [left, top] = [x / grid, y / grid];
    const [right, bottom] = [(x + width) / grid, (y + height) / grid];
    const [first, last] = [this.#across(left), this.#across(right)];
    for (let down = this.#down(top), end = this.#down(bottom); down <= end; down++) {
      for (let across = first; across <= last; across++) {
        for (const at of this.#cells[down * CELLS + across]) {
          if (at.column < left || at.column > right || at.row < top || at.row > bottom) continue;
          if (found.push(at) > most) return null;
        }
      }
    }
    return found;
  }

  #add(id: number, owner: number, column: number, row: number): void {
    const piece = id === PREY ? null : this.#listings.pieces.get(id);
    if (piece === undefined) return;
    const at = { piece, owner: this.#listings.players.get(owner), column, row };
    this.#cells[this.#down(row) * CELLS + this.#across(column)].push(at);
    this.#byKey.set(id === PREY ? -owner : id, at);
  }

  #across(column: number): number {
    return clampCell((column * this.#space.grid * CELLS) / this.#space.width, CELLS);
  }

  #down(row: number): number {
    return clampCell((row * this.#space.grid * CELLS) / this.#space.height, CELLS);
  }
}
