/** The goodness-of-fit test of the R package abc (`gfit`; Csilléry, Lemaire, François and Blum). */
import { clamp } from "../../../engine/math.ts";
import { mean } from "../../stats/mod.ts";
import type { ReferenceTable } from "./reference_table.ts";

const NEAREST_SHARE = 0.01;
const [FEWEST_NEAREST, MOST_NEAREST] = [3, 20];
const MOST_NULL_RUNS = 2000;

export interface Goodness {
  /** The mean distance from the data to the runs nearest to them. */
  readonly distance: number;
  /** The chance of so long a distance, for data that the model made at a draw from the prior. */
  readonly p: number;
}

/** Its null distribution is that of each run's distance to the others. */
export class GoodnessTest {
  /** How many runs a distance is the mean over. */
  readonly nearest: number;
  readonly nullDistances: readonly number[];

  constructor(private readonly table: ReferenceTable) {
    const { points } = table;
    this.nearest = clamp(Math.round(NEAREST_SHARE * points.length), FEWEST_NEAREST, MOST_NEAREST);
    this.nullDistances = points.slice(0, MOST_NULL_RUNS)
      .map((point, row) => this.#distance(point, row));
  }

  of(point: readonly number[]): Goodness {
    const distance = this.#distance(point);
    const farther = this.nullDistances.filter((one) => one >= distance).length;
    return { distance, p: (farther + 1) / (this.nullDistances.length + 1) };
  }

  #distance(point: readonly number[], without?: number): number {
    return mean(this.table.nearest(point, this.nearest, without).map(({ distance }) => distance));
  }
}
