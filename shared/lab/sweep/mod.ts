/** Sweeps: any parameters of any model, on a grid, one at a time, in a hypercube or in given rows. */
export { type SweepJob, sweepJob } from "./job.ts";
export { metricColumn, type SweepPlan } from "./plan.ts";
export {
  DEFAULT_SEEDS,
  DESIGNS,
  type Factor,
  type GivenRow,
  type SweepRequest,
} from "./request.ts";
export { MAX_ROWS_BYTES, readRows, type RowsOptions } from "./rows.ts";
export { readVary } from "./vary.ts";
