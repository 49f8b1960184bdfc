/** Rejection with local-linear regression adjustment (Beaumont, Zhang and Balding, 2002). */
import { clamp } from "../../../engine/math.ts";
import type { ReferenceTable } from "./reference_table.ts";

const ACCEPTED_SHARE = 0.1;
const [FEWEST_ACCEPTED, MOST_ACCEPTED] = [50, 400];
/** Keeps the slopes finite where summaries repeat each other, as a part of the total weight. */
const RIDGE = 1e-4;
/** Bounds the residual of a run that alone decides a slope. */
const LEAST_SLACK = 0.1;

/** A weighted sample of the parameters. */
export interface Draws {
  /** The accepted runs, from the nearest. */
  readonly rows: readonly number[];
  readonly weights: readonly number[];
  /** For each parameter, its value in each draw, as a share of the way through its prior. */
  readonly shares: readonly (readonly number[])[];
}

/** How many of some runs are accepted. */
export function acceptedOf(runs: number): number {
  return clamp(Math.round(ACCEPTED_SHARE * runs), FEWEST_ACCEPTED, MOST_ACCEPTED);
}

/** Solves a positive definite system whose right-hand sides follow each row, in place. */
function solve(rows: Float64Array[]): void {
  for (const [i, pivot] of rows.entries()) {
    const lead = pivot[i];
    for (let j = i; j < pivot.length; j++) pivot[j] /= lead;
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[i];
      for (let j = i; j < row.length; j++) row[j] -= factor * pivot[j];
    }
  }
}

/**
 * The runs nearest to a point, each moved along the regression of the parameters on the summaries
 * to where it would lie had it given that very point. A share may so come to lie outside 0 to 1.
 *
 * @param without A row to leave out.
 */
export function adjustedDraws(
  table: ReferenceTable,
  point: readonly number[],
  without?: number,
): Draws {
  const near = table.nearest(point, acceptedOf(table.runs.length) + 1, without);
  const reach = near.pop()!.distance * (1 + 1e-9) || 1;
  const rows = near.map(({ row }) => row);
  // Epanechnikov's kernel.
  const weights = near.map(({ distance }) => 1 - (distance / reach) * (distance / reach));
  const terms = point.length + 1;
  const data = rows.map((row) => [
    1,
    ...table.points[row].map((value, j) => value - point[j]),
    ...table.runs[row].shares,
  ]);
  // The normal equations, then the identity, which solving turns into their inverse.
  const width = data[0].length;
  const normal = Array.from({ length: terms }, () => new Float64Array(width + terms));
  for (const [i, datum] of data.entries()) {
    for (let a = 0; a < terms; a++) {
      const factor = weights[i] * datum[a];
      for (let b = 0; b < width; b++) normal[a][b] += factor * datum[b];
    }
  }
  for (let a = 0; a < terms; a++) normal[a][width + a] = 1;
  for (let a = 1; a < terms; a++) normal[a][a] += RIDGE * normal[0][0];
  solve(normal);
  const slack = data.map((datum, i) => {
    let leverage = 0;
    for (let a = 0; a < terms; a++) {
      for (let b = 0; b < terms; b++) leverage += datum[a] * normal[a][width + b] * datum[b];
    }
    return Math.max(LEAST_SLACK, 1 - weights[i] * leverage);
  });
  const shares = table.runs[0].shares.map((_, p) =>
    data.map((datum, i) => {
      let residual = datum[terms + p];
      for (let a = 0; a < terms; a++) residual -= normal[a][terms + p] * datum[a];
      // A run's residual had it been left out. Its own is too small, since the fit leans to it.
      return normal[0][terms + p] + residual / slack[i];
    })
  );
  return { rows, weights, shares };
}
