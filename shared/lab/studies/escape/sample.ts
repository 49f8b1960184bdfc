/** Independent values of one figure, mostly one for each trial, and what is worked out from them. */
import type { Estimate } from "../../findings.ts";
import {
  type Bounds,
  differenceBounds,
  envelope,
  mean,
  meanEstimate,
  UNBOUNDED,
} from "../../stats/mod.ts";

/** It carries the figure's bounds, so that any interval from it keeps within them. */
export type Sample = readonly number[] & { readonly bounds?: Bounds };

export function sampleOf(values: readonly number[], bounds: Bounds): Sample {
  return Object.assign([...values], { bounds });
}

const boundsOf = ({ bounds }: Sample): Bounds => bounds ?? UNBOUNDED;

export function estimateOf(sample: Sample): Estimate {
  return meanEstimate(sample, boundsOf(sample));
}

export function negated(sample: Sample): Sample {
  return sampleOf(sample.map((value) => -value), differenceBounds([0, 0], boundsOf(sample)));
}

/** Paired differences, as far as both samples go. */
export function minus(a: Sample, b: Sample): Sample {
  const differences = a.slice(0, b.length).map((value, i) => value - b[i]);
  return sampleOf(differences, differenceBounds(boundsOf(a), boundsOf(b)));
}

/**
 * One figure for each trial, from that trial's figure in each sample.
 *
 * @param combine Gives a value between the least and the greatest of those that it takes.
 */
export function across(
  samples: readonly Sample[],
  combine: (values: number[]) => number = mean,
): Sample {
  const values = samples[0].map((_, trial) => combine(samples.map((sample) => sample[trial])));
  return sampleOf(values, envelope(samples.map(boundsOf)));
}
