/** The paragraph that says how findings were made, for a paper's methods. */
import type { Findings } from "./findings.ts";
import { RESAMPLES } from "./stats/bootstrap.ts";

export const METHODS_FILE = "methods.txt";

export const CUT_AT_BOUNDS = "An interval is cut off at the bounds of its quantity, and none is " +
  "adjusted for multiple comparisons.";

/** The intervals of `stats`, which every study uses. */
export const STUDY_METHODS: string = "Unless a note or a caption says otherwise, our intervals " +
  "are 95% confidence intervals over " +
  "independent seeds or trials. That of a plain mean is Student's t interval, and that of a share " +
  "of runs is Clopper and Pearson's exact interval. Any other is a bootstrap interval: Student's t " +
  `on the standard deviation of up to ${RESAMPLES.toLocaleString("en-US")} resamples times ` +
  "√(n/(n − 1)) for n units, widened to the resamples' 2.5th and 97.5th percentiles where those " +
  `lie further out. ${CUT_AT_BOUNDS}`;

/** @param study Whether the findings are a study's. */
export function methodsText(findings: Findings, version: string, study = false): string {
  const { summary, credit, methods = study ? `${summary} ${STUDY_METHODS}` : summary } = findings;
  return `Simulations were run with Hoik Arena ${version}. ${methods}` +
    (credit ? ` Source: ${credit}` : "");
}
