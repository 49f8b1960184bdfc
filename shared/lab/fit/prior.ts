import { InputError } from "../../engine/errors.ts";
import type { Params, ParamSchema } from "../../engine/params.ts";
import { axisOf } from "../sweep/design.ts";
import type { Factor } from "../sweep/request.ts";

export const MAX_PARAMETERS = 12;

/** What is believed of a parameter before the fit: all of its range, or list, is equally likely. */
export interface Prior {
  readonly name: string;
  readonly unit: string;
  /** A choice's options, which have no order. */
  readonly options?: readonly string[];
  /** Such as "0 to 1" or "1, 2, 4". */
  readonly text: string;
  /** Whether the model allows values below, and above, those of the prior. */
  readonly widens: readonly [boolean, boolean];
  /** The value at a share of the way through, from 0 up to 1. */
  at(share: number): Params[string];
}

function priorOf(factor: Factor, schema: ParamSchema, baseline: () => Params): Prior {
  const { name, values, at, draw } = axisOf(factor, schema, baseline);
  const spec = schema[name];
  if (values?.length === 1) {
    throw new InputError(`"${name}" has one value, so there is nothing to fit. Use --set for it.`);
  }
  if (spec.kind === "choice") {
    const options = values as string[];
    return { name, unit: "", options, text: options.join(", "), widens: [false, false], at: draw };
  }
  const listed = (values as number[] | undefined)?.toSorted((a, b) => a - b);
  const [low, high] = listed ? [listed[0], listed.at(-1)!] : [at(0), at(1)] as number[];
  return {
    name,
    unit: spec.unit,
    text: listed?.join(", ") ?? `${low} to ${high}`,
    widens: [low > spec.min, high < spec.max],
    at: listed ? (share) => listed[Math.floor(share * listed.length)] : draw,
  };
}

/**
 * Reads each `--vary` as a prior. Throws an `InputError`.
 *
 * @param baseline Gives the parameters with nothing varied.
 */
export function priorsOf(
  vary: readonly Factor[],
  schema: ParamSchema,
  baseline: () => Params,
): Prior[] {
  if (vary.length === 0) {
    throw new InputError("Name a parameter to fit, as --vary NAME=LOW:HIGH does.", "empty");
  }
  if (vary.length > MAX_PARAMETERS) {
    const message = `A fit may have ${MAX_PARAMETERS} parameters, not ${vary.length}.`;
    throw new InputError(message, "too_large");
  }
  const priors = vary.map((factor) => priorOf(factor, schema, baseline));
  const twice = priors.find(({ name }, i) => priors.findIndex((one) => one.name === name) < i);
  if (twice) throw new InputError(`"${twice.name}" is varied twice. Give it one prior.`);
  return priors;
}
