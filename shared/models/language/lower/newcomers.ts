/** The columns of an agent that starts, and of one that is born. */
import { boundAgent, positionOf, velocityOf } from "../check/agents.ts";
import { invoke } from "../check/call.ts";
import type { Context } from "../check/context.ts";
import { drawDirection, drawNormal } from "../check/functions.ts";
import { confine } from "../ir/geometry.ts";
import { type Node, SELF } from "../ir/graph.ts";
import type { LivingLayer } from "../ir/program.ts";
import { choose, limit, plus, times } from "../ir/vectors.ts";
import { MAX_VALUE } from "../limits.ts";
import { asActor, drawing, ofOwnKind, ownNumbers, settledState, stateColumns } from "./actors.ts";
import { motionColumns } from "./motion.ts";

function rested({ g }: Context, layer: LivingLayer): [string, Node][] {
  return layer === "prey" ? [] : ["rest", "target", "misses"].map((name) => [name, g.constant(0)]);
}

/** Anywhere, heading any way, unless its `start` says otherwise. A placed predator stays put. */
export function startOf(context: Context, layer: LivingLayer): Map<string, Node> {
  const { g, definition } = context;
  const self = boundAgent(g, layer, SELF);
  const own = layer === "prey" ? g.true : g.lt(0, self.read("own"));
  const { maxSpeed } = ownNumbers(context, layer);
  const usual = drawing(context, layer, () =>
    motionColumns({
      position: choose(g, own, context.drawPosition(), positionOf(context, self)),
      velocity: times(g, drawDirection(context), maxSpeed),
    }));
  const started = definition.kinds[layer].map((kind) => {
    const state = stateColumns(context, layer)
      .map((column) => [column, kind.initial.get(column) ?? g.constant(0)] as const);
    return asActor(context, layer, "start", kind, ({ me }) => {
      if (kind.start) invoke(context, kind.start, me);
    }, new Map([...usual, ...state])).me;
  });
  const merged = {
    ...self,
    read: (column: string) => ofOwnKind(context, layer, ({ index }) => started[index].read(column)),
  };
  const velocity = velocityOf(context, merged).map((part) => g.finite(part, MAX_VALUE));
  return new Map([
    ...motionColumns({
      position: choose(g, own, positionOf(context, merged), positionOf(context, self)),
      velocity: limit(g, velocity, maxSpeed),
    }),
    ...settledState(context, layer, ({ index }, column) => started[index].read(column)),
    ...rested(context, layer),
  ]);
}

/** For a copy of its parent: beside it, with its traits mutated and the rest of its state anew. */
export function birthOf(context: Context, layer: LivingLayer): Map<string, Node> {
  const { g, geometry } = context;
  const self = boundAgent(g, layer, SELF);
  const { size, maxSpeed } = ownNumbers(context, layer);
  return drawing(context, layer, () => {
    const direction = drawDirection(context);
    const position = confine(
      g,
      geometry,
      plus(g, positionOf(context, self), times(g, direction, size)),
    );
    const errors = new Map<string, Node>();
    const state = settledState(context, layer, ({ initial, traits }, column) => {
      const trait = traits.get(column);
      if (trait === undefined) return initial.get(column) ?? g.constant(0);
      if (!errors.has(column)) errors.set(column, drawNormal(context));
      return g.add(self.read(column), g.mul(trait.mutation, errors.get(column)!));
    });
    const velocity = times(g, direction, maxSpeed);
    return new Map([...motionColumns({ position, velocity }), ...state, ...rested(context, layer)]);
  });
}
