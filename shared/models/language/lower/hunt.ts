/** What a predator does beyond moving: it strikes, feeds and rests. */
import { offsetOf, pickedAgent, positionOf } from "../check/agents.ts";
import { invoke } from "../check/call.ts";
import type { Context } from "../check/context.ts";
import type { KindNumbers } from "../check/definition.ts";
import { expect } from "../check/expect.ts";
import { closestOf, groupAround } from "../check/groups.ts";
import type { Agent } from "../check/values.ts";
import { type Node, SELF } from "../ir/graph.ts";
import { remainder } from "../ir/maths.ts";
import { SCRATCH } from "../ir/program.ts";
import { choose, dot, length, unit, type Vec } from "../ir/vectors.ts";
import { asActor, changedSelf, ofOwnKind, settledState } from "./actors.ts";

/** A predator's own columns. `own` is 1 for the model's, and 0 for one that was placed. */
export const HUNTER_COLUMNS = ["size", "rest", "target", "misses", "own"] as const;
/** `misses` starts again from 0 here. */
export const MOST_MISSES = 2 ** 20;

/** How near a prey ahead must be for a steered predator to go for it by itself. */
export function strikeRange({ g }: Context, { reach, maxSpeed }: KindNumbers): Node {
  return g.max(g.mul(2, reach), g.mul(9, maxSpeed));
}

export function isResting({ g }: Context): Node {
  return g.lt(0, g.field("predators", "rest", SELF));
}

/** Where a steered predator heads, and the row of the prey that it goes for. */
export function assist(
  context: Context,
  self: Agent,
  numbers: KindNumbers,
  asked: Vec,
): { direction: Vec; target: Node } {
  const { g } = context;
  const prey = closestOf(
    context,
    groupAround(context, self, "prey", strikeRange(context, numbers)),
  );
  const offset = offsetOf(context, prey);
  const pursues = g.and(g.lt(0, dot(g, offset, asked)), g.not(isResting(context)));
  return {
    direction: choose(g, pursues, unit(g, offset), asked),
    target: g.select(pursues, prey.row!, g.nobody),
  };
}

/**
 * The columns of a predator's strike.
 *
 * @param after Its columns once it has moved.
 * @param chases For each kind, whether it strikes only at its target, and not at any prey in reach.
 */
export function strike(
  context: Context,
  numbers: KindNumbers,
  after: ReadonlyMap<string, Node>,
  target: Node,
  chases: readonly boolean[],
): Map<string, Node> {
  const { g, definition: { attack, kinds } } = context;
  const moved = changedSelf(context, "predators", after);
  const from = positionOf(context, moved);
  const chased = pickedAgent(g, "prey", target, from);
  const reached = g.lt(length(g, offsetOf(context, chased)), numbers.reach);
  const row = ofOwnKind(
    context,
    "predators",
    ({ index }) =>
      chases[index]
        ? g.select(reached, target, g.nobody)
        : closestOf(context, groupAround(context, moved, "prey", numbers.reach)).row!,
  );
  const awake = g.not(isResting(context));
  const strikes = g.and(awake, g.found(row));
  let succeeds = g.true;
  if (attack !== undefined) {
    asActor(context, "predators", "attack", kinds.predators[0], ({ me }) => {
      const prey = pickedAgent(g, "prey", row, from);
      succeeds = expect(invoke(context, attack, me, prey), "truth").node;
    }, after);
  }
  const missed = g.select(g.and(strikes, g.not(succeeds)), 1, 0);
  const pursues = g.and(g.and(awake, chased.exists), g.not(strikes));
  const escaped = g.op("toInt", g.sub(-2, g.op("toReal", row)));
  return new Map([
    [SCRATCH.victim, g.select(strikes, g.select(succeeds, row, escaped), g.nobody)],
    ["rest", g.select(strikes, numbers.rest, g.max(0, g.sub(moved.read("rest"), 1)))],
    ["misses", remainder(g, g.add(moved.read("misses"), missed), g.constant(MOST_MISSES))],
    ["target", g.select(pursues, g.add(g.op("toReal", chased.read("id")), 1), 0)],
  ]);
}

/** The state of the predators once those that made a catch have fed, if any kind has `feed`. */
export function feeding(context: Context): Map<string, Node> | undefined {
  const { g, definition: { kinds: { predators } } } = context;
  if (predators.every(({ feed }) => feed === undefined)) return undefined;
  const actors = predators.map((kind) =>
    asActor(context, "predators", "feed", kind, ({ me }) => {
      const prey = pickedAgent(g, "prey", me.read(SCRATCH.victim), positionOf(context, me));
      context.guard = prey.exists;
      if (kind.feed) invoke(context, kind.feed, me, prey);
      context.guard = g.true;
    })
  );
  return settledState(context, "predators", ({ index }, column) => actors[index].me.read(column));
}
