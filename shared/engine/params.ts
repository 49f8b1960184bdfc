import { closest, InputError, quote, unknownName } from "./errors.ts";

interface Described {
  /** One line for people. */
  readonly help: string;
  /** Whether a running arena can take a new value. */
  readonly live: boolean;
}

export interface NumberSpec extends Described {
  readonly kind: "number" | "integer";
  readonly default: number;
  readonly min: number;
  readonly max: number;
  /** Empty for a pure number. */
  readonly unit: string;
  /** Defaults that replace `default` under some options of a choice, such as a variant. */
  readonly defaultBy?: {
    readonly choice: string;
    readonly values: Readonly<Record<string, number>>;
  };
}

export interface ChoiceSpec extends Described {
  readonly kind: "choice";
  readonly default: string;
  readonly options: readonly string[];
}

export type ParamSpec = NumberSpec | ChoiceSpec;
export type ParamSchema = Readonly<Record<string, ParamSpec>>;
export type Params = Readonly<Record<string, number | string>>;

/** The values that a schema describes. */
export type ParamsOf<S extends ParamSchema> = {
  readonly [Name in keyof S]: S[Name] extends ChoiceSpec ? string : number;
};

/** A parameter that takes any number in a range, and may change live. */
export function number(
  value: number,
  min: number,
  max: number,
  unit: string,
  help: string,
): NumberSpec {
  return { kind: "number", default: value, min, max, unit, live: true, help };
}

/** Like `number`, for whole numbers. */
export function integer(...spec: Parameters<typeof number>): NumberSpec {
  return { ...number(...spec), kind: "integer" };
}

/** A parameter that takes one of some words, the first by default, and may change live. */
export function choice(options: readonly string[], help: string): ChoiceSpec {
  return { kind: "choice", default: options[0], options, live: true, help };
}

/** The same parameter, but fixed once a world runs. */
export function fixed<Spec extends ParamSpec>(spec: Spec): Spec {
  return { ...spec, live: false };
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** What a parameter accepts, such as "a whole number from 0 to 10". */
export function describeRange(spec: ParamSpec): string {
  if (spec.kind === "choice") return `one of ${spec.options.join(", ")}`;
  return `${
    spec.kind === "integer" ? "a whole number" : "a number"
  } from ${spec.min} to ${spec.max}`;
}

/** A parameter's range and unit, for a table. */
export function rangeOf(spec: ParamSpec): string {
  if (spec.kind === "choice") return spec.options.join(", ");
  const short = (bound: number) => Number.isInteger(bound) ? bound : +bound.toPrecision(4);
  return `${short(spec.min)} to ${short(spec.max)} ${spec.unit}`.trimEnd();
}

/** The default, and after it any that an option of a choice brings. */
export function defaultsOf(spec: ParamSpec): string {
  const others = Object.entries((spec.kind !== "choice" && spec.defaultBy?.values) || {});
  return [spec.default, ...others.map(([option, value]) => `(${option}: ${value})`)].join(" ");
}

/** Reads a number, or its decimal text, that must lie in a range. */
export function readNumber(
  name: string,
  given: unknown,
  range: Pick<NumberSpec, "kind" | "min" | "max">,
): number {
  const value = typeof given === "string" && DECIMAL.test(given.trim()) ? Number(given) : given;
  if (
    typeof value === "number" && value >= range.min && value <= range.max &&
    (range.kind === "number" || Number.isInteger(value))
  ) return value + 0; // Adding zero turns -0 into 0, so that both hash alike.
  throw new InputError(
    `Cannot set "${name}" to ${quote(value)}: expected ${describeRange(range as NumberSpec)}.`,
    "out_of_range",
  );
}

function readChoice(name: string, given: unknown, spec: ChoiceSpec): string {
  if (typeof given === "string" && spec.options.includes(given)) return given;
  const guess = typeof given === "string" ? closest(given, spec.options) : undefined;
  throw new InputError(
    `Cannot set "${name}" to ${quote(given)}: expected ${describeRange(spec)}.` +
      (guess === undefined ? "" : ` Did you mean "${guess}"?`),
    "out_of_range",
  );
}

/** Checks each given value against the schema, and returns just those values. */
export function readParams(schema: ParamSchema, given: Readonly<Record<string, unknown>>): Params {
  const values: Record<string, number | string> = {};
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(schema, name)) throw unknownName("parameter", name, Object.keys(schema));
    const spec = schema[name];
    values[name] = spec.kind === "choice"
      ? readChoice(name, value, spec)
      : readNumber(name, value, spec);
  }
  return values;
}

/** Those of a full set of parameters that are not at their defaults. */
export function changedParams(schema: ParamSchema, params: Params): Params {
  const usual = defaultParams(schema, params);
  return Object.fromEntries(
    Object.entries(params).filter(([name, value]) => value !== usual[name]),
  );
}

/** Every parameter's default in a world whose choices are those in `chosen`, or else the usual. */
export function defaultParams(schema: ParamSchema, chosen: Params = {}): Params {
  const defaultOf = (spec: ParamSpec) => {
    if (spec.kind === "choice" || spec.defaultBy === undefined) return spec.default;
    const { choice, values } = spec.defaultBy;
    return values[chosen[choice] ?? schema[choice].default] ?? spec.default;
  };
  return Object.fromEntries(Object.entries(schema).map(([name, spec]) => [name, defaultOf(spec)]));
}
