/** The functions on numbers and vectors, and the random draws. */
import { TAU } from "../../../engine/math.ts";
import { offsetBetween } from "../ir/geometry.ts";
import type { Graph, Node } from "../ir/graph.ts";
import { atan2, cos, exp, log, normal, sin, sqrt } from "../ir/maths.ts";
import { dot, length, limit, padded, rotate, times, unit, type Vec } from "../ir/vectors.ts";
import { Mistake } from "../source_error.ts";
import { builtIn, type Call, type Meaning } from "./call.ts";
import type { Context } from "./context.ts";
import { numberOf } from "./expect.ts";
import { number, truth, type Value, vector } from "./values.ts";

export function drawNormal(context: Context): Node {
  return normal(context.g, context.draw(), context.draw());
}

/** A unit vector, any way with equal chance. */
export function drawDirection(context: Context): Vec {
  const { g, geometry } = context;
  const angle = g.mul(TAU, context.draw());
  const level = [cos(g, angle), sin(g, angle)];
  if (geometry.dimensions === 2) return level;
  const up = g.sub(g.mul(2, context.draw()), 1);
  return [...times(g, level, sqrt(g, g.sub(1, g.mul(up, up)))), up];
}

function onNumbers(count: number, make: (g: Graph, ...numbers: Node[]) => Node): Meaning {
  return builtIn(count, count, ({ g, args }) => number(make(g, ...args.map(numberOf))));
}

function extreme(op: "min" | "max"): Meaning {
  return builtIn(2, 16, ({ g, args }) => number(args.map(numberOf).reduce((a, b) => g[op](a, b))));
}

function cross(call: Call): Value {
  const [{ g }, a, b] = [call, call.vector(0), call.vector(1)];
  const part = (i: number, j: number) => g.sub(g.mul(a[i], b[j]), g.mul(a[j], b[i]));
  return a.length === 2 ? number(part(0, 1)) : vector([part(1, 2), part(2, 0), part(0, 1)]);
}

export const FUNCTIONS: Readonly<Record<string, Meaning>> = {
  abs: onNumbers(1, (g, x) => g.op("abs", x)),
  floor: onNumbers(1, (g, x) => g.op("floor", x)),
  round: onNumbers(1, (g, x) => g.op("floor", g.add(x, 0.5))),
  sqrt: onNumbers(1, sqrt),
  exp: onNumbers(1, exp),
  log: onNumbers(1, log),
  sin: onNumbers(1, sin),
  cos: onNumbers(1, cos),
  atan2: onNumbers(2, atan2),
  degrees: onNumbers(1, (g, angle) => g.mul(angle, TAU / 360)),
  clamp: onNumbers(3, (g, value, low, high) => g.clamp(value, low, high)),
  min: extreme("min"),
  max: extreme("max"),

  vector: builtIn(2, 3, ({ g, args, context: { geometry: { dimensions } } }) => {
    if (args.length <= dimensions) return vector(padded(g, dimensions, ...args.map(numberOf)));
    throw new Mistake('This world is flat. Leave this out, or say "dimensions: 3".', args[2].at);
  }),
  length: builtIn(1, 1, (call) => number(length(call.g, call.vector(0)))),
  unit: builtIn(1, 1, (call) => vector(unit(call.g, call.vector(0)))),
  limit: builtIn(2, 2, (call) => vector(limit(call.g, call.vector(0), call.number(1)))),
  dot: builtIn(2, 2, (call) => number(dot(call.g, call.vector(0), call.vector(1)))),
  cross: builtIn(2, 2, cross),
  rotate: builtIn(2, 2, (call) => vector(rotate(call.g, call.vector(0), call.number(1)))),
  between: builtIn(2, 2, (call) => {
    return vector(offsetBetween(call.g, call.context.geometry, call.vector(0), call.vector(1)));
  }),

  random: builtIn(0, 2, ({ g, args, context }) => {
    const [high = g.constant(1), low = g.constant(0)] = args.map(numberOf).reverse();
    return number(g.add(low, g.mul(g.sub(high, low), context.draw())));
  }),
  chance: builtIn(1, 1, (call) => truth(call.g.lt(call.context.draw(), call.number(0)))),
  normal: builtIn(0, 0, ({ context }) => number(drawNormal(context))),
  randomDirection: builtIn(0, 0, ({ context }) => vector(drawDirection(context))),
  randomPosition: builtIn(0, 0, ({ context }) => vector(context.drawPosition())),
};
