/** The bounds of the figures that the hoik studies estimate, by the names that they give them. */
import { INFO } from "../../../models/hoik/info.ts";
import { type Bounds, CORRELATION, metricBounds, NOT_NEGATIVE, SHARE } from "../../stats/mod.ts";
import { paramsOf } from "./tasks.ts";

const DEFAULTS = paramsOf({});

const METRICS: Readonly<Record<string, Bounds>> = Object.fromEntries(
  INFO.metrics.map((spec) => [spec.name, metricBounds(spec, DEFAULTS)]),
);

/** The difference of two shares. */
export const SHARE_GAP: Bounds = [-1, 1];

/** How predictions of a share fare: see `agreement`. */
export const AGREEMENT: Readonly<Record<string, Bounds>> = {
  spearman: CORRELATION,
  pearson: CORRELATION,
  error: SHARE,
  bias: SHARE_GAP,
};

export const HOIK_COUNT: Bounds = METRICS.predatorCount;

/**
 * Looks a figure up by the last part of its name, as "error" in "capped.error": among those given,
 * and then among the model's metrics.
 */
export function boundsByName(
  given: Readonly<Record<string, Bounds>>,
  otherwise: Bounds = NOT_NEGATIVE,
): (name: string) => Bounds {
  return (name) => {
    const last = name.slice(name.lastIndexOf(".") + 1);
    return given[last] ?? METRICS[last] ?? otherwise;
  };
}
