/** A feed: a world's prey as something outside says that they are now. */
import { InputError, unknownName } from "./errors.ts";
import { readNumber } from "./params.ts";

/** What a value of a feed may be. Without a default, it must be given. */
export interface FeedField {
  readonly max: number;
  readonly whole?: boolean;
  readonly default?: number;
}

/** What a world takes from a feed. No value is below 0. */
export interface FeedSpec {
  readonly mostPrey: number;
  /** Each prey's values, after its id. */
  readonly fields: Readonly<Record<string, FeedField>>;
  readonly pressure: FeedField;
}

export interface Feed {
  /** All the prey that there are: each one's id, and then its values in the order of the fields. */
  readonly prey: readonly (readonly number[])[];
  readonly pressure: number;
}

export const FEED_ID: FeedField = { max: 2 ** 31 - 1, whole: true };

function readValue(name: string, given: unknown, { max, whole, ...field }: FeedField): number {
  const value = given ?? field.default;
  if (value === undefined) throw new InputError(`The field "${name}" is missing.`);
  return readNumber(name, value, { kind: whole ? "integer" : "number", min: 0, max });
}

/**
 * Checks a feed whose prey are objects with named values, or lists as in `Feed`. Throws an
 * `InputError` that names what is wrong.
 */
export function readFeed(
  spec: FeedSpec,
  given: { readonly prey: readonly unknown[]; readonly pressure?: unknown },
): Feed {
  if (given.prey.length > spec.mostPrey) {
    throw new InputError(
      `Cannot feed ${given.prey.length} prey to a world whose "prey" is ${spec.mostPrey}. ` +
        "Send fewer, or reset it with more.",
      "too_large",
    );
  }
  const fields = Object.entries({ id: FEED_ID, ...spec.fields });
  const names = fields.map(([name]) => name);
  const ids = new Set<number>();
  const prey = given.prey.map((one, at) => {
    if (!(one instanceof Object) || (Array.isArray(one) && one.length > names.length)) {
      throw new InputError(`Cannot read "prey.${at}": expected {${names.join(", ")}}.`);
    }
    const named: Record<string, unknown> = Array.isArray(one)
      ? Object.fromEntries(one.map((value, column) => [names[column], value]))
      : { ...one };
    const unknown = Object.keys(named).find((name) => !names.includes(name));
    if (unknown !== undefined) throw unknownName("field", unknown, names);
    const row = fields.map(([name, field]) => readValue(`prey.${at}.${name}`, named[name], field));
    if (ids.has(row[0])) throw new InputError(`Two prey have the id ${row[0]}.`);
    ids.add(row[0]);
    return row;
  });
  return { prey, pressure: readValue("pressure", given.pressure, spec.pressure) };
}
