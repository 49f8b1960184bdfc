/** From an agent's terms, or its player's direction, to where it is after a step. */
import { freeTurn } from "../../../engine/steering.ts";
import { offsetOf } from "../check/agents.ts";
import type { Context } from "../check/context.ts";
import type { KindNumbers } from "../check/definition.ts";
import { drawNormal } from "../check/functions.ts";
import { groupAround, perMember, reduce } from "../check/groups.ts";
import { applyEdges, confine, type Motion } from "../ir/geometry.ts";
import { isConstant, type Node, SELF, STEP } from "../ir/graph.ts";
import { DIRECTION, INPUT, type LivingLayer, POSITION, SCRATCH, VELOCITY } from "../ir/program.ts";
import { choose, dot, length, limit, minus, plus, times, TINY, turn, unit } from "../ir/vectors.ts";
import type { Vec } from "../ir/vectors.ts";
import { changedSelf } from "./actors.ts";

/** A wish beyond this counts as none. Its square is still finite. */
const LARGEST_WISH = 1e18;

export function motionColumns({ position, velocity }: Motion): Map<string, Node> {
  return new Map([
    ...position.map((part, axis) => [POSITION[axis], part] as const),
    ...velocity.map((part, axis) => [VELOCITY[axis], part] as const),
  ]);
}

/** The velocity that comes of a wish, within a kind's limits. With no wish, it keeps its heading. */
export function velocityFor(context: Context, limits: KindNumbers, now: Vec, raw: Vec): Vec {
  const { g } = context;
  const wish = raw.map((part) => g.select(g.lt(g.op("abs", part), LARGEST_WISH), part, 0));
  let heading = unit(g, choose(g, g.lt(TINY * TINY, dot(g, wish, wish)), wish, now));
  if (!isConstant(limits.noise, 0)) {
    heading = unit(g, heading.map((part) => g.add(part, g.mul(limits.noise, drawNormal(context)))));
  }
  heading = choose(
    g,
    g.lt(limits.turn, Math.PI),
    turn(g, unit(g, now), heading, limits.turn),
    heading,
  );
  const { minSpeed, maxSpeed } = limits;
  return times(
    g,
    heading,
    minSpeed === maxSpeed ? maxSpeed : g.clamp(length(g, wish), minSpeed, maxSpeed),
  );
}

/** The most that a steered creature turns in a step. */
export function steeredTurn({ g, header }: Context, { turn }: KindNumbers): Node {
  return g.min(turn, freeTurn(header.stepsPerSecond));
}

/** What a player does with the agent in hand. */
export interface Steering {
  readonly direction: Vec;
  /** What its travel is multiplied by. */
  readonly pace: Node;
  /** The first if it is steered, and otherwise the second. */
  either(steered: Node, free: Node): Node;
}

export function steeringOf({ g, geometry }: Context, layer: LivingLayer): Steering {
  const anyone = g.lt(0, g.input(INPUT.steered(layer), STEP));
  const pace = g.field(layer, SCRATCH.pace, SELF);
  const either = (steered: Node, free: Node) =>
    g.select(anyone, g.select(g.lt(0, pace), steered, free), free);
  const direction = DIRECTION.slice(0, geometry.dimensions).map((name) =>
    g.field(layer, name, SELF)
  );
  return { direction, pace: either(pace, g.constant(1)), either };
}

/** Puts an agent that is inside obstacles on their rim, and reflects its velocity if that points in. */
function bounce(context: Context, layer: LivingLayer, { position, velocity }: Motion): Motion {
  const { g, geometry, header: { obstacleRadius } } = context;
  const moved = changedSelf(context, layer, motionColumns({ position, velocity }));
  const inside = groupAround(context, moved, "obstacles", obstacleRadius);
  const pushes = perMember(context, inside, (obstacle) => {
    const offset = offsetOf(context, obstacle);
    return times(g, unit(g, offset), g.sub(length(g, offset), obstacleRadius));
  });
  const sums = pushes.map((part) => isConstant(part) ? part : reduce(context, inside, "sum", part));
  const push = limit(g, sums, obstacleRadius);
  const normal = unit(g, push);
  const inward = g.min(0, dot(g, velocity, normal));
  const any = g.lt(0, g.input(INPUT.count("obstacles"), STEP));
  return {
    position: choose(g, any, confine(g, geometry, plus(g, position, push)), position),
    velocity: choose(g, any, minus(g, velocity, times(g, normal, g.mul(2, inward))), velocity),
  };
}

/** Moves an agent, and applies the edges and the obstacles. A player cannot pass a soft edge. */
export function move(
  context: Context,
  layer: LivingLayer,
  from: Motion,
  steering: Steering,
): Motion {
  const { g, geometry } = context;
  const position = plus(g, from.position, times(g, from.velocity, steering.pace)).map((at, axis) =>
    geometry.edges === "soft" ? steering.either(g.clamp(at, 0, geometry.extent[axis]), at) : at
  );
  return bounce(context, layer, applyEdges(g, geometry, { ...from, position }));
}
