/**
 * The lab's statistics. One that is undefined, such as the mean of nothing or the correlation with
 * a constant, is NaN and never throws. `finite` and every `Estimate` turn that into null.
 */
export { bootstrap, bootstrapBySeed, bootstrapMany, RESAMPLES } from "./bootstrap.ts";
export {
  bounded,
  type Bounds,
  CORRELATION,
  differenceBounds,
  envelope,
  metricBounds,
  NOT_NEGATIVE,
  SHARE,
  UNBOUNDED,
} from "./bounds.ts";
export {
  autocorrelation,
  criticalCorrelation,
  crossCorrelation,
  pearson,
  prcc,
  ranks,
  spearman,
} from "./correlation.ts";
export { elasticity, elasticityEstimate, leaveOneOutR2, linearFit, regress } from "./regression.ts";
export { shareEstimate } from "./share.ts";
export { studentQuantile } from "./student.ts";
export { finite, mean, meanEstimate, median, present, quantile, sd, variance } from "./summary.ts";
export {
  type ClaimVerdict,
  doubtOf,
  NEGATIVE,
  POSITIVE,
  straddles,
  verdictCounts,
  verdictOf,
} from "./verdict.ts";
