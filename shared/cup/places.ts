import type { CupColumns, CupLine } from "../protocol/cup.ts";

/** A cup's whole table, in which any player's place is found in constant time. */
export class CupPlaces {
  readonly #rows = new Map<number, number>();
  readonly #ranks: number[] = [];

  constructor(readonly columns: CupColumns = { players: [], points: [], gained: [] }) {
    const { players, points } = columns;
    players.forEach((player, row) => {
      this.#rows.set(player, row);
      this.#ranks.push(row > 0 && points[row] === points[row - 1] ? this.#ranks[row - 1] : row + 1);
    });
  }

  get size(): number {
    return this.#rows.size;
  }

  lineOf(player: number): CupLine | null {
    const row = this.#rows.get(player);
    if (row === undefined) return null;
    const { points, gained } = this.columns;
    return { player, rank: this.#ranks[row], points: points[row], gained: gained[row] };
  }

  top(count: number): CupLine[] {
    return this.columns.players.slice(0, count).map((player) => this.lineOf(player)!);
  }
}
