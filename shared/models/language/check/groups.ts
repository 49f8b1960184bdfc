/** The agents that one agent sees: how they are chosen, and what is taken over them. */
import type { LayerName } from "../../../engine/model.ts";
import { farthest } from "../ir/geometry.ts";
import { type Node, type Operand, OTHER, type Reducer } from "../ir/graph.ts";
import { cos } from "../ir/maths.ts";
import { dot, length, unit } from "../ir/vectors.ts";
import { MAX_NEAREST } from "../limits.ts";
import { Mistake } from "../source_error.ts";
import { boundAgent, offsetOf, pickedAgent, positionOf, velocityOf } from "./agents.ts";
import type { Context } from "./context.ts";
import type { Agent, Group } from "./values.ts";

/** A cone this near to a full turn is one, so that rounding hides nobody who is straight behind. */
const FULL_VIEW = 6.2831;

function neighbourOf({ g }: Context, { layer, origin }: Pick<Group, "layer" | "origin">): Agent {
  return boundAgent(g, layer, OTHER, origin);
}

function squareOf(context: Context, group: Pick<Group, "layer" | "origin">): Node {
  const offset = offsetOf(context, neighbourOf(context, group));
  return dot(context.g, offset, offset);
}

function refuseNested(context: Context, nodes: readonly Node[]): void {
  if (nodes.every(({ scope }) => (scope & context.neighbourBits) === 0)) return;
  throw new Mistake(
    "One search cannot run for each member of another. Let each agent keep what it finds in its " +
      '"state", and read that here.',
    context.at,
  );
}

/** The others of a layer that are nearer to an agent than a radius, or at any distance. */
export function groupAround(
  context: Context,
  agent: Agent,
  layer: LayerName,
  within?: Node,
): Group {
  const { g, geometry } = context;
  const origin = positionOf(context, agent).slice(0, layer === "obstacles" ? 2 : 3);
  const far = farthest(g, geometry);
  const radius = g.select(agent.exists, within ? g.clamp(within, 0, far) : far, 0);
  refuseNested(context, [...origin, radius]);
  let mask = g.lt(squareOf(context, { layer, origin }), g.mul(radius, radius));
  if (layer === agent.layer) {
    const { read } = neighbourOf(context, { layer, origin });
    mask = g.and(mask, g.not(g.op("same", read("id"), agent.read("id"))));
  }
  const heading = unit(g, velocityOf(context, agent));
  return { type: "group", layer, origin, heading, mask, radius };
}

/** What `describe` gives for each member of a group, in terms of `OTHER`. */
export function perMember(
  context: Context,
  { layer, origin }: Group,
  describe: (member: Agent) => readonly Node[],
): Node[] {
  const { g } = context;
  const nodes = context.bind(
    "group",
    layer,
    (bit) => describe(boundAgent(g, layer, bit, origin)).map((node) => g.rebind(node, bit, OTHER)),
  );
  refuseNested(context, nodes);
  return nodes;
}

export function reduce(
  { g, definition }: Context,
  { layer, mask, radius, origin, angle }: Group,
  op: Reducer,
  value: Operand,
  k: Operand = 1,
): Node {
  const node = g.reduce(op, layer, { mask, value: g.node(value), radius, k: g.node(k), origin });
  if (angle !== undefined) definition.views.set(node.op === "neg" ? node.args[0] : node, angle);
  return node;
}

/** The members for which a mask holds. If that limits their distance, the search is shorter too. */
export function narrowed(context: Context, group: Group, mask: Node): Group {
  const { g } = context;
  const [size, most] = mask.args;
  const limits = (mask.op === "lt" || mask.op === "le") && (most.scope & OTHER) === 0 &&
    size.op === "sqrt" && size.args[0] === squareOf(context, group);
  const radius = limits ? g.clamp(most, 0, group.radius) : group.radius;
  return { ...group, mask: g.and(group.mask, mask), radius };
}

/** The member for which a value is least. */
export function pick(context: Context, group: Group, value: Node): Agent {
  return pickedAgent(context.g, group.layer, reduce(context, group, "pick", value), group.origin);
}

/** The k nearest members, and any that are exactly as near as the last of them. */
export function nearest(context: Context, group: Group, k: Operand): Group {
  const { g } = context;
  const square = squareOf(context, group);
  const count = g.op("floor", g.clamp(k, 0, MAX_NEAREST));
  const last = reduce(context, group, "kth", square, g.max(1, count));
  const mask = g.and(group.mask, g.le(square, g.select(g.lt(0, count), last, -1)));
  return { ...group, mask, radius: g.min(group.radius, g.op("sqrt", last)) };
}

export function closestOf(context: Context, group: Group): Agent {
  return pick(context, nearest(context, group, 1), squareOf(context, group));
}

/** The members within a whole cone about the heading. */
export function inView(context: Context, group: Group, angle: Node): Group {
  const { g } = context;
  refuseNested(context, [angle]);
  const offset = offsetOf(context, neighbourOf(context, group));
  const edge = g.select(g.lt(angle, FULL_VIEW), cos(g, g.mul(0.5, g.max(0, angle))), -2);
  const seen = g.le(g.mul(edge, length(g, offset)), dot(g, offset, group.heading));
  return { ...group, mask: g.and(group.mask, seen), angle };
}
