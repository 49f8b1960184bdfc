/** The world's box, and what its edges do. */
import type { Graph, Node } from "./graph.ts";
import type { Vec } from "./vectors.ts";

export const EDGES = ["wrap", "walls", "soft"] as const;

export interface Geometry {
  readonly dimensions: 2 | 3;
  readonly edges: typeof EDGES[number];
  /** The width, the height and in 3-D the depth. */
  readonly extent: Vec;
  /** The width of a soft edge. */
  readonly margin: Node;
  /** What a soft edge adds to the velocity of an agent in it. */
  readonly nudge: Node;
}

export interface Motion {
  readonly position: Vec;
  readonly velocity: Vec;
}

/** From one point to another, the shortest way. It has as many axes as `from`. */
export function offsetBetween(g: Graph, { edges, extent }: Geometry, from: Vec, to: Vec): Vec {
  return from.map((start, axis) =>
    edges === "wrap"
      ? g.op("image", to[axis], start, extent[axis], g.op("div", 1, extent[axis]))
      : g.op("offset", to[axis], start)
  );
}

/** Brings any point into the world. Beyond a soft edge there is a world's width of room. */
export function confine(g: Graph, { edges, extent }: Geometry, point: Vec): Vec {
  return point.map((at, axis) => {
    const side = extent[axis];
    if (edges === "walls") return g.clamp(at, 0, side);
    if (edges === "soft") return g.clamp(at, g.neg(side), g.mul(2, side));
    const inside = g.sub(at, g.mul(side, g.op("floor", g.op("div", at, side))));
    return g.select(g.and(g.lt(0, inside), g.lt(inside, side)), inside, 0);
  });
}

/** Farther than any two agents are apart. */
export function farthest(g: Graph, { extent }: Geometry): Node {
  return g.mul(4, extent.reduce((sum, side) => g.add(sum, side)));
}

/** Applies the edges to an agent that has moved. */
export function applyEdges(g: Graph, geometry: Geometry, moved: Motion): Motion {
  const { edges, extent, margin, nudge } = geometry;
  const [position, velocity] = [[...moved.position], [...moved.velocity]];
  moved.position.forEach((at, axis) => {
    const side = extent[axis];
    if (edges === "soft") {
      const inward = g.select(g.lt(at, margin), nudge, 0);
      const back = g.select(g.lt(g.sub(side, margin), at), nudge, 0);
      velocity[axis] = g.add(velocity[axis], g.sub(inward, back));
    } else if (edges === "walls") {
      const [below, above] = [g.lt(at, 0), g.lt(side, at)];
      position[axis] = g.select(below, g.neg(at), g.select(above, g.sub(g.mul(2, side), at), at));
      velocity[axis] = g.select(g.or(below, above), g.neg(velocity[axis]), velocity[axis]);
    }
  });
  return { position: confine(g, geometry, position), velocity };
}
