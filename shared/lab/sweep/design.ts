/** Turns factors into the settings of a design. */
import { InputError, quote } from "../../engine/errors.ts";
import { clamp } from "../../engine/math.ts";
import { type Params, type ParamSchema, readNumber, readParams } from "../../engine/params.ts";
import { matchName } from "../../text/names.ts";
import { latinHypercube } from "./hypercube.ts";
import { DESIGNS, type Factor, type GivenRow, limitRuns, type SweepRequest } from "./request.ts";
import { tidyNumber } from "./vary.ts";

type Value = Params[string];
const HYPERCUBE_SEED = 1;
const [HYPERCUBE_POINTS, RANGE_POINTS] = [100, 5];
/** How far either side of its value a factor goes that has only a name. */
const SPREAD = 0.25;

export interface Design {
  readonly kind: typeof DESIGNS[number] | "rows";
  /** The parameters that differ between settings. */
  readonly factors: readonly string[];
  /** In their natural order. One at a time, the first is the baseline. */
  readonly settings: readonly GivenRow[];
  /** The settings as a grid whose last axis changes fastest. */
  readonly shape: readonly number[];
}

/** A checked factor: its values, or its value at a share of the way through its range. */
export interface CheckedFactor {
  readonly name: string;
  readonly values?: readonly Value[];
  at(share: number): Value;
  /** Like `at`, but with an equal part of [0, 1) for each whole number or listed value. */
  draw(share: number): Value;
  /** How many values a range is cut into, unless the request says. */
  readonly points?: number;
}

function listAxis(name: string, values: readonly Value[]): CheckedFactor {
  if (values.length === 0) throw new InputError(`"${name}" has no values to vary over.`, "empty");
  const seen = new Set<Value>();
  for (const value of values) {
    if (seen.has(value)) {
      throw new InputError(
        `"${name}" lists ${
          quote(value)
        } twice. Commas part values, so write decimals with a point.`,
      );
    }
    seen.add(value);
  }
  const draw = (share: number) => values[Math.floor(share * values.length)];
  return { name, values, at: draw, draw };
}

/** Throws an `InputError` if the factor does not suit the schema. */
export function axisOf(factor: Factor, schema: ParamSchema, baseline: () => Params): CheckedFactor {
  const name = matchName("parameter", factor.name, Object.keys(schema));
  const spec = schema[name];
  const read = (value: unknown) => readParams(schema, { [name]: value })[name];
  if (factor.values !== undefined) return listAxis(name, factor.values.map(read));
  const bare = factor.low === undefined && factor.high === undefined;
  if (spec.kind === "choice") {
    if (bare) return listAxis(name, spec.options);
    throw new InputError(`"${name}" has no range. List some of: ${spec.options.join(", ")}.`);
  }
  const whole = spec.kind === "integer";
  const fit = (value: number, scale: number) =>
    clamp(whole ? Math.round(value) : tidyNumber(value, scale), spec.min, spec.max);
  const near = (side: number) => {
    const value = baseline()[name] as number;
    return fit(value + side * SPREAD * Math.abs(value), 0);
  };
  const [low, high] = bare ? [near(-1), near(1)] : [factor.low, factor.high].map(read) as number[];
  if (low >= high) {
    throw new InputError(
      `"${name}" would go from ${low} to ${high}. Give it values or a rising range: ${name}=LOW:HIGH.`,
      "empty",
    );
  }
  const at = (share: number) => fit(low + share * (high - low), high - low);
  const draw = whole ? (share: number) => low + Math.floor(share * (high - low + 1)) : at;
  return { name, at, draw, ...bare && { points: 3 } };
}

function levelsOf(axis: CheckedFactor, points: number | undefined): readonly Value[] {
  const length = points ?? axis.points ?? RANGE_POINTS;
  return axis.values ?? [...new Set(Array.from({ length }, (_, i) => axis.at(i / (length - 1))))];
}

function cross(rows: readonly GivenRow[], name: string, levels: readonly Value[]): GivenRow[] {
  return rows.flatMap((row) =>
    levels.map((value) => ({ ...row, params: { ...row.params, [name]: value } }))
  );
}

/**
 * Throws an `InputError` if the design is wrong, empty or too large.
 *
 * @param baseline Gives the parameters with nothing varied.
 */
export function designOf(
  request: SweepRequest,
  schema: ParamSchema,
  seeds: number,
  baseline: () => Params,
): Design {
  const { rows, vary = [] } = request;
  const kind = matchName("design", request.design ?? "grid", DESIGNS) as typeof DESIGNS[number];
  if (rows === undefined ? vary.length === 0 : rows.length === 0) {
    throw new InputError(
      "This sweep is empty. Vary a parameter, as --vary NAME=V1,V2 does, or bring rows.",
      "empty",
    );
  }
  if (rows !== undefined && kind !== "grid") {
    throw new InputError(`Rows are a design of their own, so leave out the design "${kind}".`);
  }
  const axes = vary.map((factor) => axisOf(factor, schema, baseline));
  const brought = new Set(rows?.flatMap(({ params }) => Object.keys(params)));
  const factors = [...brought, ...axes.map(({ name }) => name)];
  const twice = factors.find((name, i) => factors.indexOf(name) < i);
  if (twice) throw new InputError(`"${twice}" is varied twice. Give all its values in one place.`);
  const points = request.points === undefined
    ? undefined
    : readNumber("points", request.points, { kind: "integer", min: 2, max: 1e9 });
  if (points !== undefined && kind !== "lhs" && axes.every(({ values }) => values)) {
    throw new InputError('Points are for the design "lhs", or for a range such as NAME=0:1.');
  }
  limitRuns((points ?? 1) * seeds);

  if (kind === "lhs") {
    const length = points ?? HYPERCUBE_POINTS;
    limitRuns(length * seeds);
    const settings = latinHypercube(length, axes.length, HYPERCUBE_SEED).map((shares) => ({
      params: Object.fromEntries(axes.map(({ name, draw }, i) => [name, draw(shares[i])])),
    }));
    return { kind, factors, settings, shape: [length] };
  }
  const levels = axes.map((axis) => levelsOf(axis, points));
  if (kind === "oat") {
    const base = baseline();
    const others = axes.map(({ name }, i) => levels[i].filter((value) => value !== base[name]));
    limitRuns((1 + others.flat().length) * seeds);
    const start = [{ params: {} }];
    const settings = [...start, ...axes.flatMap(({ name }, i) => cross(start, name, others[i]))];
    return { kind, factors, settings, shape: [settings.length] };
  }
  const start = rows ?? [{ params: {} }];
  const shape = [start, ...levels].map(({ length }) => length);
  limitRuns(shape.reduce((a, b) => a * b, seeds));
  const settings = axes.reduce((crossed, { name }, i) => cross(crossed, name, levels[i]), start);
  return { kind: rows ? "rows" : kind, factors, settings, shape };
}
