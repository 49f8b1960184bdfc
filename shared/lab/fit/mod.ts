/** Fits a model's parameters to tracks, by approximate Bayesian computation. */
export { type FitJob, fitJob } from "./job.ts";
export { FIT_DEFAULTS, type FitRequest } from "./plan.ts";
export { DEFAULT_MEASURES } from "./summaries.ts";
