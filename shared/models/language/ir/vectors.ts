/** Vectors, as one node for each axis. */
import type { Graph, Node, Operand } from "./graph.ts";
import { cos, sin } from "./maths.ts";

export type Vec = readonly Node[];

/** Below this length a vector has no direction. */
export const TINY = 1e-9;
/** Below this, what is left of a unit vector beside another is only rounding. */
const PARALLEL = 1e-5;

/** A vector with these first components, and zeros after them. */
export function padded(g: Graph, dimensions: number, ...parts: Operand[]): Vec {
  return Array.from({ length: dimensions }, (_, axis) => g.node(parts[axis] ?? 0));
}

export function plus(g: Graph, a: Vec, b: Vec): Vec {
  return a.map((part, axis) => g.add(part, b[axis]));
}

export function minus(g: Graph, a: Vec, b: Vec): Vec {
  return a.map((part, axis) => g.sub(part, b[axis]));
}

export function times(g: Graph, a: Vec, factor: Operand): Vec {
  return a.map((part) => g.mul(part, factor));
}

export function choose(g: Graph, mask: Node, a: Vec, b: Vec): Vec {
  return a.map((part, axis) => g.select(mask, part, b[axis]));
}

export function dot(g: Graph, a: Vec, b: Vec): Node {
  return a.map((part, axis) => g.mul(part, b[axis])).reduce((sum, next) => g.add(sum, next));
}

export function length(g: Graph, a: Vec): Node {
  return g.op("sqrt", dot(g, a, a));
}

/** Of length 1, or zero if it has no direction. */
export function unit(g: Graph, a: Vec): Vec {
  const size = length(g, a);
  return times(g, a, g.select(g.lt(TINY, size), g.op("div", 1, size), 0));
}

export function limit(g: Graph, a: Vec, most: Node): Vec {
  const [size, cap] = [length(g, a), g.max(0, most)];
  return times(g, a, g.select(g.lt(cap, size), g.op("div", cap, size), 1));
}

/** About the vertical, from +x towards +y. */
export function rotate(g: Graph, [x, y, ...rest]: Vec, angle: Node): Vec {
  const [c, s] = [cos(g, angle), sin(g, angle)];
  return [g.sub(g.mul(x, c), g.mul(y, s)), g.add(g.mul(x, s), g.mul(y, c)), ...rest];
}

/** Turns one unit vector towards another by at most an angle. If the first is zero, all the way. */
export function turn(g: Graph, from: Vec, to: Vec, most: Node): Vec {
  const angle = g.clamp(most, 0, Math.PI);
  const [along, cosine] = [dot(g, from, to), cos(g, angle)];
  const free = g.or(g.le(Math.PI, angle), g.lt(dot(g, from, from), 0.5));
  const aside = minus(g, to, times(g, from, along));
  // Straight behind, any side would do: take the left, or +x when pointing straight up or down.
  const left = padded(g, from.length, g.neg(from[1]), from[0]);
  const spare = choose(g, g.lt(PARALLEL, length(g, left)), left, padded(g, from.length, 1));
  const side = unit(g, choose(g, g.lt(PARALLEL, length(g, aside)), aside, spare));
  const turned = unit(g, plus(g, times(g, from, cosine), times(g, side, sin(g, angle))));
  return choose(g, g.or(free, g.le(cosine, along)), to, turned);
}
