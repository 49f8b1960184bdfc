import { log } from "../../../engine/math.ts";
import { sd } from "../../stats/mod.ts";

/** A summary that varies by less than about 1% over all runs is not told apart more finely. */
const LEAST_SPREAD = 0.01;
/** Added at both ends of a share, since no tracker tells 0.999 from 0.9999. */
const SHARE_MARGIN = 0.02;
/** Added to any other summary, as a part of its mean, so that 0 has a logarithm. */
const MARGIN = 0.001;

/** One run at a draw from the prior. */
export interface Simulated {
  /** Each parameter, as a share of the way through its prior. */
  readonly shares: readonly number[];
  /** None is negative. */
  readonly summaries: readonly number[];
}

/** A run, by its row, and how far its summaries are from some others. */
export interface Neighbour {
  readonly row: number;
  readonly distance: number;
}

/** The runs, with their summaries on scales on which distances can be taken. */
export class ReferenceTable {
  /** Each run's summaries, as `standardise` gives them. */
  readonly points: readonly (readonly number[])[];
  readonly #scales: readonly ((value: number) => number)[];
  readonly #squares: Float64Array;

  /** @param isShare For each summary, whether it lies from 0 to 1. */
  constructor(readonly runs: readonly Simulated[], isShare: readonly boolean[]) {
    this.#scales = isShare.map((share, j) => {
      const column = runs.map(({ summaries }) => summaries[j]);
      const floor = MARGIN * column.reduce((sum, value) => sum + value, 0) / runs.length || MARGIN;
      const open = (value: number) => share ? logit(value) : log(value + floor);
      const spread = Math.max(LEAST_SPREAD, sd(column.map(open)));
      return (value: number) => open(value) / spread;
    });
    this.points = runs.map(({ summaries }) => this.standardise(summaries));
    this.#squares = new Float64Array(runs.length);
  }

  /** The logit of each share and the logarithm of the rest, in standard deviations of the runs. */
  standardise(summaries: readonly number[]): number[] {
    return this.#scales.map((scale, j) => scale(summaries[j]));
  }

  /**
   * The runs nearest to a point, from the nearest.
   *
   * @param without A row to leave out.
   */
  nearest(point: readonly number[], count: number, without = -1): Neighbour[] {
    const { points } = this;
    const squares = this.#squares;
    for (let row = 0; row < points.length; row++) {
      const other = points[row];
      let sum = 0;
      for (let j = 0; j < point.length; j++) sum += (other[j] - point[j]) * (other[j] - point[j]);
      squares[row] = row === without ? Infinity : sum;
    }
    const limit = squares.slice().sort()[count - 1];
    const near: Neighbour[] = [];
    for (let row = 0; row < points.length; row++) {
      if (squares[row] <= limit) near.push({ row, distance: Math.sqrt(squares[row]) });
    }
    return near.sort((a, b) => a.distance - b.distance).slice(0, count);
  }
}

function logit(share: number): number {
  return log((share + SHARE_MARGIN) / (1 - share + SHARE_MARGIN));
}
