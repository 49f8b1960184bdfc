import { adjustedDraws, type Draws } from "./adjust.ts";
import type { ReferenceTable } from "./reference_table.ts";
import { WeightedSample } from "./weighted.ts";

/** Folds a share that the adjustment carried past an end of the prior back inside it. */
function reflected(share: number): number {
  const folded = Math.abs(share) % 2;
  return Math.min(folded > 1 ? 2 - folded : folded, 1 - Number.EPSILON);
}

/**
 * Posteriors from one table of runs, recalibrated as by Rodrigues, Prangle and Sisson (2018): each
 * accepted run is fitted from the others, and the quantile at which its true value then lies is the
 * quantile of the data's posterior that it stands for. That corrects a sample that is too narrow,
 * too wide or off centre.
 */
export class Posteriors {
  readonly #quantiles = new Map<number, number[]>();

  constructor(readonly table: ReferenceTable) {}

  /** @param without A row to leave out. */
  at(point: readonly number[], without?: number): Draws {
    const { rows, weights, samples } = this.#adjusted(point, without);
    const shares = samples.map((sample, p) =>
      rows.map((row) => sample.quantile(this.#quantilesOf(row)[p]))
    );
    return { rows, weights, shares };
  }

  #adjusted(point: readonly number[], without?: number) {
    const { rows, weights, shares } = adjustedDraws(this.table, point, without);
    const samples = shares.map((column) => new WeightedSample(column.map(reflected), weights));
    return { rows, weights, samples };
  }

  #quantilesOf(row: number): number[] {
    let quantiles = this.#quantiles.get(row);
    if (quantiles === undefined) {
      const { points, runs } = this.table;
      quantiles = this.#adjusted(points[row], row).samples
        .map((sample, p) => sample.shareBelow(runs[row].shares[p]));
      this.#quantiles.set(row, quantiles);
    }
    return quantiles;
  }
}
