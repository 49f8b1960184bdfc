/** What stands at the top of a file. */
import { quote } from "../../../engine/errors.ts";
import type { MetricSpec } from "../../../engine/model.ts";
import type { ParamSpec } from "../../../engine/params.ts";
import type { Node } from "../ir/graph.ts";
import type { LivingLayer } from "../ir/program.ts";
import * as limits from "../limits.ts";
import { Mistake, type Span } from "../source_error.ts";
import { builtIn, type Call, invoke, type Meaning } from "./call.ts";
import type { Context } from "./context.ts";
import { amountOf, checkName, expect, flagOf, literalOf, nameOf, optionsOf } from "./expect.ts";
import { settingOf, textOf } from "./expect.ts";
import { declareHeader, rounded } from "./header.ts";
import { declareKind } from "./kinds.ts";
import { populationOf } from "./populations.ts";
import { NOTHING, number, type Value } from "./values.ts";

export const OPTIONS = {
  param: ["min", "max", "unit", "help", "whole"],
  choice: ["help"],
  trait: ["min", "max", "mutation"],
  metric: ["min", "max", "help"],
} as const;

/** The parameters that other declarations make, with how to give each its default. */
const MADE_FOR_YOU: Readonly<Record<string, string>> = {
  prey: "prey({ count: 100 })",
  predators: "predator({ count: 2 })",
  ...Object.fromEntries(
    ["width", "height", "depth", "margin", "edgeTurn", "obstacles", "obstacleRadius"]
      .map((name) => [name, `model({ ${name}: 100 })`]),
  ),
};
/** Columns and options of the lab, beside which parameters and metrics are listed. */
const LAB_WORDS = "seed seeds step steps seconds tick run runs hash model preset placed".split(" ");

/** A name among a model's parameters or metrics, which share the columns of the lab's tables. */
export function claimName({ definition }: Context, name: string, at: Span): string {
  if (Object.hasOwn(MADE_FOR_YOU, checkName(name, at))) {
    const message = `"${name}" is a parameter already. Give it its default with`;
    throw new Mistake(`${message} ${MADE_FOR_YOU[name]}.`, at);
  }
  const taken = [...LAB_WORDS, "catches", "polarization"].includes(name);
  if (!taken && !definition.params.has(name) && !definition.metrics.has(name)) return name;
  throw new Mistake(`The name "${name}" is taken. Choose another.`, at);
}

/** "meanSpeed" as "Mean speed". */
export function labelOf(name: string): string {
  const words = name.replaceAll("_", " ")
    .replace(/(\p{Ll})(\p{Lu})(?=\p{Ll})/gu, (_, last, first) => `${last} ${first.toLowerCase()}`);
  return words.replace(/^./u, (first) => first.toUpperCase());
}

function declaration(fewest: number, most: number, run: (call: Call) => Value): Meaning {
  return builtIn(fewest, most, (call) => {
    if (call.top === undefined) {
      const message = `"${call.name}" must be a statement of its own, at the top of the file.`;
      throw new Mistake(message, call.at);
    }
    call.context.effects++;
    return run(call);
  });
}

function checkCount(count: number, most: number, what: string, at: Span): void {
  if (count > most) throw new Mistake(`There may be at most ${most} ${what}.`, at);
}

function declareParam({ context, top, name, at }: Call, spec: ParamSpec): Node {
  const { params } = context.definition;
  const binding = top?.binding;
  if (!binding) throw new Mistake(`Give it a name, as in const sight = ${name}(...).`, at);
  params.set(claimName(context, binding.name, binding), spec);
  checkCount(params.size, limits.MAX_PARAMS, "parameters", at);
  return context.g.input(binding.name);
}

function param(call: Call): Value {
  const [first, second] = call.args;
  const value = literalOf(first);
  const options = optionsOf(second, OPTIONS.param);
  const wide = Math.min(limits.MAX_VALUE, rounded(4 * Math.abs(value)) || 1);
  const min = options.min ? literalOf(options.min) : value < 0 ? -wide : 0;
  const max = options.max ? literalOf(options.max) : wide;
  const whole = options.whole !== undefined && flagOf(options.whole);
  if (!(min < max)) throw new Mistake('"min" must be less than "max".', second.at);
  if (value < min || value > max) {
    throw new Mistake(`The default must be within the range, ${min} to ${max}.`, first.at);
  }
  if (whole && ![value, min, max].every(Number.isInteger)) {
    throw new Mistake('With "whole", the default, "min" and "max" are whole numbers.', call.at);
  }
  const unit = options.unit ? textOf(options.unit, limits.MAX_NAME_LENGTH) : "";
  const help = options.help ? textOf(options.help) : "";
  const kind = whole ? "integer" : "number";
  return number(declareParam(call, { kind, default: value, min, max, unit, help, live: true }));
}

function choice(call: Call): Value {
  const [list, second] = call.args;
  const options = expect(list, "list").items.map(nameOf);
  checkCount(options.length, limits.MAX_OPTIONS, "options", list.at);
  if (options.length < 2 || new Set(options).size < options.length) {
    throw new Mistake("List two or more options, each once.", list.at);
  }
  const { help } = optionsOf(second, OPTIONS.choice);
  const spec = { default: options[0], options, help: help ? textOf(help) : "", live: true };
  return { type: "choice", node: declareParam(call, { kind: "choice", ...spec }), options };
}

function trait({ g, args: [initial, second] }: Call): Value {
  const options = optionsOf(second, OPTIONS.trait);
  const [min, max] = [options.min, options.max].map((given, usual) =>
    g.finite(given ? settingOf(given) : g.constant(usual), limits.MAX_VALUE)
  );
  const mutation = options.mutation ? settingOf(options.mutation) : g.mul(0.05, g.sub(max, min));
  const node = settingOf(initial);
  if ([node, min, max].every(({ op }) => op === "constant")) {
    literalOf(initial, min.value, max.value);
  }
  return { type: "trait", initial: node, trait: { min, max, mutation } };
}

function metric({ context, args: [first, second, third], at }: Call): Value {
  const { metrics } = context.definition;
  const name = claimName(context, nameOf(first), first.at);
  const node = amountOf(
    context,
    second.value.type === "function" ? invoke(context, second) : second,
  );
  const { min, max, help } = optionsOf(third, OPTIONS.metric);
  const least = min ? literalOf(min) : -limits.MAX_VALUE;
  const most = max ? literalOf(max) : limits.MAX_VALUE;
  if (!(least < most)) throw new Mistake('"min" must be less than "max".', third.at);
  const spec: MetricSpec = {
    name,
    label: labelOf(name),
    help: help ? textOf(help) : "",
    live: true,
    least,
    ...max && { most },
    ...min && max && { range: [least, most] },
  };
  const { g } = context;
  metrics.set(name, { spec, node: g.clamp(g.finite(node, limits.MAX_VALUE), least, most) });
  checkCount(metrics.size, limits.MAX_METRICS, "metrics", at);
  return NOTHING;
}

function preset({ context, args: [first, second, help], at }: Call): Value {
  const { presets } = context.definition;
  const name = nameOf(first);
  if (presets.has(name)) throw new Mistake(`There is a preset ${quote(name)} already.`, first.at);
  const params = Object.fromEntries(
    [...expect(second, "options").entries].map((
      [name, given],
    ) => [name, given.value.type === "text" ? given.value.text : literalOf(given)]),
  );
  presets.set(name, { params, help: help ? textOf(help) : "", at: second.at });
  checkCount(presets.size, limits.MAX_PRESETS, "presets", at);
  return NOTHING;
}

function kind(layer: LivingLayer): Meaning {
  return declaration(0, 2, ({ context, args, at, top }) => {
    if (context.definition.closed.has(layer)) {
      throw new Mistake(`Move this up, above the line that first uses the ${layer}.`, at);
    }
    return populationOf(
      context,
      layer,
      declareKind(context, layer, args, at, top?.binding?.name).index,
    );
  });
}

export const DECLARATIONS: Readonly<Record<string, Meaning>> = {
  model: declaration(1, 1, ({ context, args, at }) => {
    if (context.definition.header) throw new Mistake('"model" comes first, and only once.', at);
    declareHeader(context.g, context.definition, args[0]);
    return NOTHING;
  }),
  param: declaration(1, 2, param),
  choice: declaration(1, 2, choice),
  prey: kind("prey"),
  predator: kind("predators"),
  trait: builtIn(1, 2, trait),
  attack: declaration(1, 1, ({ context: { definition }, args, at }) => {
    if (definition.attack) {
      throw new Mistake('There is one "attack". Tell kinds apart with "is".', at);
    }
    definition.attack = args[0];
    return NOTHING;
  }),
  metric: declaration(2, 3, metric),
  preset: declaration(2, 3, preset),
};
