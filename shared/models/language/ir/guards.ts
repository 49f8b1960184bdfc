/** Finds the work that a switch turns off for all agents at once, so that it can be skipped. */
import type { Node } from "./graph.ts";

/** A mask that is the same for all agents, and what it must be. */
export interface Condition {
  readonly mask: Node;
  readonly holds: boolean;
}

/** A node's value matters only while all of these are met. */
export type Guard = readonly Condition[];

/** Further conditions are passed over, which only means that less is skipped. */
const MOST_CONDITIONS = 4;

export function nameOfGuard(guard: Guard): string {
  if (guard.length === 0) return "";
  return guard.map(({ mask, holds }) => `${holds ? "" : "!"}${mask.id}`).sort().join();
}

/** When a node looks at one of its arguments, if it does not always. */
function conditionOf({ op, args }: Node, index: number): Condition | undefined {
  if (op === "select" && index > 0) return { mask: args[0], holds: index === 1 };
  if (op === "and" || op === "or") return { mask: args[1 - index], holds: op === "and" };
}

/** @param nodes Each comes after its arguments. */
export function guardsOf(
  nodes: readonly Node[],
  outputs: Iterable<Node>,
  isSwitch: (mask: Node) => boolean,
): Map<Node, Guard> {
  const guards = new Map<Node, Guard>([...outputs].map((node) => [node, []]));
  for (const node of [...nodes].reverse()) {
    const guard = guards.get(node)!;
    node.args.forEach((arg, index) => {
      const condition = guard.length < MOST_CONDITIONS ? conditionOf(node, index) : undefined;
      const here = condition && isSwitch(condition.mask) ? [...guard, condition] : guard;
      const before = guards.get(arg);
      if (before === undefined) guards.set(arg, here);
      else if (before.length > 0 && before !== here) {
        const shared = (known: Condition) =>
          here.some(({ mask, holds }) => mask === known.mask && holds === known.holds);
        guards.set(arg, before.filter(shared));
      }
    });
  }
  return guards;
}
