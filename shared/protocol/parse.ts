import * as v from "valibot";
import { quote } from "../engine/errors.ts";
import { MAX_VOTER_LENGTH } from "./cup.ts";
import { type ClientMessage, PROTOCOL_VERSION } from "./messages.ts";
import { unpack } from "./pack.ts";
import { isPlainMessage } from "./plain_scan.ts";

const finite = v.pipe(v.number("a number"), v.finite("a finite number"));
const extent = v.pipe(finite, v.minValue(0, "at least 0"));
const whole = v.pipe(
  v.number("a number"),
  v.safeInteger("a whole number"),
  v.minValue(0, "at least 0"),
);
const text = v.string("text");
const optionalText = orAbsent(text);

/** Some encoders write nil for a field that was left out. */
function orAbsent<T>(
  schema: v.GenericSchema<T>,
): v.GenericSchema<T | null | undefined, T | undefined> {
  return v.pipe(v.nullish(schema), v.transform((value) => value ?? undefined));
}

function oneOf<const T extends readonly string[]>(options: T): v.PicklistSchema<T, string> {
  return v.picklist(options, options.map(quote).join(" or "));
}

const FIELDS = {
  hello: {
    version: whole,
    role: oneOf(["spectator", "player"]),
    name: v.optional(optionalText),
    resume: v.optional(optionalText),
    passcode: v.optional(optionalText),
  },
  join: { name: v.optional(optionalText), resume: v.optional(optionalText) },
  rename: { name: text },
  place: {
    seq: whole,
    kind: oneOf(["predator", "obstacle"]),
    x: finite,
    y: finite,
    option: v.optional(optionalText),
  },
  remove: { seq: whole, id: whole },
  steer: {
    id: whole,
    dx: finite,
    dy: finite,
    dz: v.optional(orAbsent(finite)),
    kind: v.optional(orAbsent(oneOf(["prey", "predator"]))),
    dash: v.optional(orAbsent(v.boolean("true or false"))),
  },
  adopt: { seq: whole },
  answer: {
    ticket: whole,
    run: whole,
    step: whole,
    value: v.union([finite, text, v.array(finite)], "a number, text or a list of numbers"),
  },
  realName: { ticket: whole, name: text },
  notebook: { ticket: whole, summary: v.optional(orAbsent(v.boolean("true or false"))) },
  vote: {
    ballot: whole,
    option: whole,
    voter: v.optional(
      orAbsent(
        v.pipe(text, v.maxLength(MAX_VOTER_LENGTH, `${MAX_VOTER_LENGTH} characters at most`)),
      ),
    ),
  },
  cupPlace: { player: whole },
  view: { x: finite, y: finite, width: extent, height: extent },
  stream: { on: v.boolean("true or false") },
  inspect: { kind: oneOf(["prey", "predator"]), id: whole },
  ping: { time: finite },
} satisfies Record<ClientMessage["type"], v.ObjectEntries>;

const SCHEMAS = new Map(
  Object.entries(FIELDS).map(([type, fields]) => [
    type,
    v.object({ type: v.literal(type), ...fields }, "a value"),
  ]),
);

export interface Unreadable {
  readonly type: "unreadable";
  readonly reason: "malformed" | "version" | "invalid";
  readonly message: string;
  /** The request's number, if it had a usable one. */
  readonly seq?: number;
}

function unreadable(reason: Unreadable["reason"], message: string, seq?: number): Unreadable {
  return { type: "unreadable", reason, message, seq };
}

function decode(bytes: Uint8Array): Record<string, unknown> | null {
  if (!isPlainMessage(bytes)) return null;
  try {
    const value = unpack(bytes);
    return value !== null && Object.getPrototypeOf(value) === Object.prototype
      ? value as Record<string, unknown>
      : null;
  } catch {
    return null;
  }
}

/** Reads what a client sent. Never throws. Fields that it does not know are dropped. */
export function parseClientMessage(bytes: Uint8Array): ClientMessage | Unreadable {
  const value = decode(bytes);
  if (value === null) {
    return unreadable("malformed", "A message must be one shallow, plain MessagePack map.");
  }
  // Another version's hello may differ in any other way too, so this comes first.
  if (value.type === "hello" && value.version !== PROTOCOL_VERSION) {
    return unreadable(
      "version",
      `This server speaks protocol version ${PROTOCOL_VERSION}, not ${quote(value.version)}. ` +
        "Reload the page.",
    );
  }
  const schema = SCHEMAS.get(value.type as string);
  if (schema === undefined) return unreadable("invalid", `Unknown type ${quote(value.type)}.`);
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output as ClientMessage;
  const [issue] = result.issues;
  return unreadable(
    "invalid",
    `Cannot read "${v.getDotPath(issue)}" in "${value.type}": ` +
      `expected ${issue.message}, got ${quote(issue.input)}.`,
    "seq" in schema.entries && v.is(whole, value.seq) ? value.seq : undefined,
  );
}
