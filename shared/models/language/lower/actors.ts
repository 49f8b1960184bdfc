/** Checks one function of each kind of a layer, and merges what they do. */
import { boundAgent, byKind } from "../check/agents.ts";
import type { Actor, Context } from "../check/context.ts";
import type { Kind, KindNumbers } from "../check/definition.ts";
import type { Agent } from "../check/values.ts";
import { type Node, SELF } from "../ir/graph.ts";
import { type LivingLayer, VELOCITY } from "../ir/program.ts";
import { minus, times, type Vec } from "../ir/vectors.ts";
import { MAX_VALUE } from "../limits.ts";

/** The agent in hand, with some of its columns replaced. */
export function changedSelf(
  { g }: Context,
  layer: LivingLayer,
  changes: ReadonlyMap<string, Node>,
): Agent {
  const self = boundAgent(g, layer, SELF);
  return { ...self, read: (column) => changes.get(column) ?? self.read(column) };
}

/** Lets `act` check a function as the agent in hand, which starts with `before`. */
export function asActor(
  context: Context,
  layer: LivingLayer,
  role: Actor["role"],
  { numbers }: Kind,
  act: (actor: Actor) => void,
  before: ReadonlyMap<string, Node> = new Map(),
): Actor {
  const { g } = context;
  const changes = new Map(before);
  const me = changedSelf(context, layer, changes);
  const wishFor = (direction: Vec) => {
    const velocity = direction.map((_, axis) => me.read(VELOCITY[axis]));
    return minus(g, times(g, direction, numbers.maxSpeed), times(g, velocity, numbers.inertia));
  };
  const idle = { throttle: g.constant(1), dies: g.false, breeds: g.false };
  const actor: Actor = { role, me, changes, terms: new Map(), wishFor, ...idle };
  context.actor = actor;
  act(actor);
  context.actor = null;
  return actor;
}

/** Runs `work` as the agent in hand, so that it may draw. */
export function drawing<T>(context: Context, layer: LivingLayer, work: () => T): T {
  let result: T;
  asActor(context, layer, "start", context.definition.kinds[layer][0], () => result = work());
  return result!;
}

/** What `choose` gives for the kind of the agent in hand. */
export function ofOwnKind(
  context: Context,
  layer: LivingLayer,
  choose: (kind: Kind) => Node,
): Node {
  return byKind(context, boundAgent(context.g, layer, SELF), choose);
}

export function ownNumbers(context: Context, layer: LivingLayer): KindNumbers {
  const names = Object.keys(context.definition.kinds[layer][0].numbers) as (keyof KindNumbers)[];
  return Object.fromEntries(
    names.map((name) => [name, ofOwnKind(context, layer, ({ numbers }) => numbers[name])]),
  ) as Record<keyof KindNumbers, Node>;
}

export function stateColumns({ definition }: Context, layer: LivingLayer): string[] {
  return [...definition.state[layer].values()].flatMap(({ columns }) => columns);
}

/** The state that each kind is given, kept finite, and each trait within its range. */
export function settledState(
  context: Context,
  layer: LivingLayer,
  valueOf: (kind: Kind, column: string) => Node,
): Map<string, Node> {
  const { g } = context;
  const settle = (column: string) => (kind: Kind) => {
    const [value, trait] = [valueOf(kind, column), kind.traits.get(column)];
    if (trait !== undefined) return g.clamp(value, trait.min, trait.max);
    return value.op === "field" ? value : g.finite(value, MAX_VALUE);
  };
  return new Map(
    stateColumns(context, layer).map((
      column,
    ) => [column, ofOwnKind(context, layer, settle(column))]),
  );
}
