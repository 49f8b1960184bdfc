/** What is taken over all the agents of a layer or of a kind, wherever they are. */
import { TAU } from "../../../engine/math.ts";
import { confine, offsetBetween } from "../ir/geometry.ts";
import { type Node, type Operand, SELF, STEP, type Total } from "../ir/graph.ts";
import { atan2, cos, sin } from "../ir/maths.ts";
import { INPUT, type LivingLayer } from "../ir/program.ts";
import { choose, plus, times, type Vec } from "../ir/vectors.ts";
import { Mistake } from "../source_error.ts";
import { boundAgent, isOfKind, positionOf } from "./agents.ts";
import type { Context } from "./context.ts";
import type { Agent, Population } from "./values.ts";

export function populationOf({ g }: Context, layer: LivingLayer, kind?: number): Population {
  return { type: "population", layer, kind, filter: g.true };
}

/** What `describe` gives for each agent of a population, in terms of `SELF`. */
export function perAgent(
  context: Context,
  { layer }: Population,
  describe: (agent: Agent) => readonly Node[],
): Node[] {
  const { g } = context;
  context.definition.closed.add(layer);
  return context.bind(
    "population",
    layer,
    (bit) =>
      describe(boundAgent(g, layer, bit)).map((node) => {
        if ((node.scope & ~(bit | STEP)) === 0) return g.rebind(node, bit, SELF);
        throw new Mistake(
          "What is taken over a whole population is the same for all, so it cannot depend on " +
            "another agent. Use a group, such as me.prey().",
          context.at,
        );
      }),
  );
}

export function total(context: Context, population: Population, op: Total, value: Operand): Node {
  const { g } = context;
  const { layer, kind, filter } = population;
  const member = kind !== undefined
    ? g.and(isOfKind(context, boundAgent(g, layer, SELF), kind), filter)
    : filter;
  if (op === "totalSum" && value === 1 && member === g.true) {
    return g.input(INPUT.count(layer), STEP);
  }
  return g.total(op, layer, g.select(member, value, op === "totalSum" ? 0 : Infinity));
}

export function meanOf(context: Context, population: Population, parts: Vec): Vec {
  const count = total(context, population, "totalSum", 1);
  return parts.map((part) => context.g.div(total(context, population, "totalSum", part), count));
}

/** The centroid, which in a world that wraps is that near the bulk. With nobody, the middle. */
export function centreOf(context: Context, population: Population): Vec {
  const { g, geometry } = context;
  const position = positionOf(context, boundAgent(g, population.layer, SELF));
  const middle = times(g, geometry.extent, 0.5);
  const bulk = geometry.edges !== "wrap" ? middle : position.map((at, axis) => {
    const perLength = g.div(TAU, geometry.extent[axis]);
    const angle = g.mul(at, perLength);
    const [y, x] = meanOf(context, population, [sin(g, angle), cos(g, angle)]);
    return g.div(atan2(g, y, x), perLength);
  });
  const shift = meanOf(context, population, offsetBetween(g, geometry, bulk, position));
  const anyone = g.lt(0, total(context, population, "totalSum", 1));
  return choose(g, anyone, confine(g, geometry, plus(g, bulk, shift)), middle);
}
