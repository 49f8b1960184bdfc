/** How small and how large a node can be, by interval arithmetic. */
import type { Node } from "./graph.ts";

export type Interval = readonly [low: number, high: number];

const ANY: Interval = [-Infinity, Infinity];

function hull(...values: number[]): Interval {
  return values.some(Number.isNaN) ? ANY : [Math.min(...values), Math.max(...values)];
}

/**
 * @param evaluate Gives the nodes that depend only on parameters.
 * @param known Gives what is known of other nodes, such as fields.
 */
export function boundsOf(
  evaluate: (node: Node) => number,
  known: (node: Node) => Interval | undefined,
): (node: Node) => Interval {
  const found = new Map<Node, Interval>();

  function compute(node: Node): Interval {
    if (node.scope === 0) return hull(evaluate(node));
    const { op, args } = node;
    if (op === "select") {
      if (args[0].scope === 0) return bounds(args[evaluate(args[0]) ? 1 : 2]);
      return hull(...bounds(args[1]), ...bounds(args[2]));
    }
    if (op === "uniform") return [0, 1];
    if (args.length === 0 || args.length > 2) return ANY;
    const [[a, b], [c, d] = ANY] = args.map(bounds);
    switch (op) {
      case "add":
        return hull(a + c, b + d);
      case "sub":
        return hull(a - d, b - c);
      case "mul":
        return hull(...[a * c, a * d, b * c, b * d].map((product) => product || 0));
      case "div":
      case "quotient":
        return c > 0 || d < 0 ? hull(a / c, a / d, b / c, b / d) : ANY;
      case "neg":
        return [-b, -a];
      case "abs":
        return [0, Math.max(-a, b)];
      case "sqrt":
        return [0, Math.sqrt(Math.max(0, b))];
      case "floor":
      case "nearest":
        return [Math.floor(a), Math.ceil(b)];
      case "min":
        return [Math.min(a, c), Math.min(b, d)];
      case "max":
        return [Math.max(a, c), Math.max(b, d)];
      default:
        return ANY;
    }
  }

  function bounds(node: Node): Interval {
    let interval = found.get(node);
    if (interval === undefined) found.set(node, interval = known(node) ?? compute(node));
    return interval;
  }
  return bounds;
}
