/** `prey` and `predator`: a kind's options, with their defaults. */
import { quote } from "../../../engine/errors.ts";
import type { Node, Operand } from "../ir/graph.ts";
import { type LivingLayer, POSITION } from "../ir/program.ts";
import { MAX_KINDS, MAX_PIECES, MAX_PREY, MAX_STATE_NUMBERS, MAX_VALUE } from "../limits.ts";
import { COLOURS } from "../scenes.ts";
import { Mistake, type Span } from "../source_error.ts";
import { VOCABULARY } from "../vocabulary.ts";
import type { Context } from "./context.ts";
import { FATES, type Kind, type KindNumbers } from "./definition.ts";
import { amountOf, checkName, expect, optionsOf, settingOf, suggest } from "./expect.ts";
import { wholeOf, wordOf } from "./expect.ts";
import { rounded } from "./header.ts";
import { type Given, number, type Trait } from "./values.ts";

const SHARED = [
  "count",
  "most",
  "colour",
  "size",
  "speed",
  "minSpeed",
  "maxSpeed",
  "turn",
  "inertia",
  "noise",
  "state",
  "start",
] as const;
export const KIND_OPTIONS = {
  prey: [...SHARED, "caught"],
  predators: [...SHARED, "reach", "rest", "feed"],
} as const;
type Options = Partial<Record<typeof KIND_OPTIONS[LivingLayer][number], Given>>;

export const MOST_OF: Readonly<Record<LivingLayer, number>> = {
  prey: MAX_PREY,
  predators: MAX_PIECES,
};

/** Columns of the language's own, and what the HTTP API adds to them. */
const TAKEN = "id x y z vx vy vz group rest target misses own owner hatching wild kind".split(" ");

/** The defaults of prey, as shares of the world's side, and of predators, as multiples of those. */
const PREY = { speedPerSecond: 0.18, size: 0.005 };
const PREDATOR = { speed: 1.3, size: 2.4, reach: 1.6, turnPerSecond: 4 };

function colourOf(given: Given): number {
  const { text } = expect(given, "text");
  if (/^#[\da-f]{6}$/i.test(text)) return parseInt(text.slice(1), 16);
  if (Object.hasOwn(COLOURS, text)) return COLOURS[text];
  const hint = suggest(text, Object.keys(COLOURS));
  throw new Mistake(`${quote(text)} is no colour. ${hint} Or write one as "#ff8800".`, given.at);
}

function numbersOf(context: Context, layer: LivingLayer, options: Options): KindNumbers {
  const { g, header: { side, stepsPerSecond }, definition } = context;
  const read = (given: Given | undefined, usual: Operand, most: number) =>
    given === undefined ? g.node(usual) : g.clamp(settingOf(given), 0, most);
  const { speed, minSpeed, maxSpeed } = options;
  if (speed && (minSpeed || maxSpeed)) {
    throw new Mistake('Give "speed" alone, or else "minSpeed" and "maxSpeed".', speed.at);
  }
  const hunts = layer === "predators";
  const prey = hunts ? definition.kinds.prey[0]?.numbers : undefined;
  const preySpeed = prey?.maxSpeed ?? rounded(PREY.speedPerSecond * side / stepsPerSecond);
  const preySize = prey?.size ?? rounded(PREY.size * side);
  const top = read(speed ?? maxSpeed, g.mul(preySpeed, hunts ? PREDATOR.speed : 1), side);
  const least = minSpeed || maxSpeed ? read(minSpeed, 0, side) : top;
  const turn = hunts ? Math.min(Math.PI, PREDATOR.turnPerSecond / stepsPerSecond) : Math.PI;
  return {
    minSpeed: maxSpeed ? g.min(least, top) : least,
    maxSpeed: maxSpeed ? top : g.max(least, top),
    turn: read(options.turn, turn, Math.PI),
    inertia: read(options.inertia, 1, 1),
    noise: read(options.noise, 0, MAX_VALUE),
    size: read(options.size, g.mul(preySize, hunts ? PREDATOR.size : 1), side / 4),
    reach: read(options.reach, g.mul(preySize, PREDATOR.reach), side),
    rest: g.op("floor", read(options.rest, stepsPerSecond, 1e6)),
  };
}

/** Adds a kind's state to that of its layer. */
function stateOf(
  context: Context,
  layer: LivingLayer,
  given?: Given,
): Pick<Kind, "initial" | "traits"> {
  const [initial, traits] = [new Map<string, Node>(), new Map<string, Trait>()];
  const state = context.definition.state[layer];
  for (const [name, entry] of given === undefined ? [] : expect(given, "options").entries) {
    const { value, key, at } = entry;
    const known = VOCABULARY.some((word) => word.name === name && word.after?.includes("agent"));
    if (known || TAKEN.includes(checkName(name, key))) {
      throw new Mistake(`Every agent has "${name}" already. Choose another name.`, key);
    }
    const type = value.type === "vector" || value.type === "truth" ? value.type : "number";
    if ((state.get(name)?.type ?? type) !== type) {
      throw new Mistake(`Another kind has "${name}" with another type. Make them alike.`, at);
    }
    const parts = value.type === "vector"
      ? value.parts
      : [value.type === "trait" ? value.initial : amountOf(context, entry)];
    const columns = parts.map((_, axis) => type === "vector" ? `${name}.${POSITION[axis]}` : name);
    state.set(name, { type, columns });
    parts.forEach((part, axis) =>
      initial.set(columns[axis], settingOf({ value: number(part), at }))
    );
    if (value.type === "trait") traits.set(name, value.trait);
    if ([...state.values()].flatMap(({ columns }) => columns).length > MAX_STATE_NUMBERS) {
      throw new Mistake(
        `The ${layer} may have at most ${MAX_STATE_NUMBERS} numbers of state.`,
        key,
      );
    }
  }
  return { initial, traits };
}

/** @param args Options, a rule, or both. */
export function declareKind(
  context: Context,
  layer: LivingLayer,
  args: readonly Given[],
  at: Span,
  name?: string,
): Kind {
  const kinds = context.definition.kinds[layer];
  if (kinds.length === MAX_KINDS) {
    throw new Mistake(`There may be at most ${MAX_KINDS} kinds of ${layer}.`, at);
  }
  const [settings, rule] = args.length === 1 && args[0].value.type !== "options"
    ? [undefined, args[0]]
    : args;
  const options: Options = optionsOf(settings, KIND_OPTIONS[layer]);
  const { count, most, colour, caught, start, feed } = options;
  for (const given of [rule, start, feed]) {
    if (given === undefined || given.value.type === "function") continue;
    throw new Mistake("Expected a function here, as in (me) => { ... }.", given.at);
  }
  const kind: Kind = {
    index: kinds.length,
    name,
    at,
    count: count ? wholeOf(count, 0, MOST_OF[layer]) : layer === "prey" ? 200 : 1,
    most: most && wholeOf(most, 0, MOST_OF[layer]),
    colour: colour && colourOf(colour),
    caught: caught ? wordOf(caught, FATES) : "respawn",
    numbers: numbersOf(context, layer, options),
    ...stateOf(context, layer, options.state),
    rule,
    start,
    feed,
  };
  kinds.push(kind);
  return kind;
}
