/** One step of the prey, or of the predators. */
import { chase } from "../check/actions.ts";
import { boundAgent, positionOf, velocityOf } from "../check/agents.ts";
import { invoke } from "../check/call.ts";
import type { Actor, Context } from "../check/context.ts";
import type { Kind } from "../check/definition.ts";
import { closestOf, groupAround } from "../check/groups.ts";
import { type Node, SELF } from "../ir/graph.ts";
import { type LivingLayer, SCRATCH } from "../ir/program.ts";
import { choose, plus, times, turn, unit, type Vec } from "../ir/vectors.ts";
import { Mistake } from "../source_error.ts";
import { asActor, drawing, ofOwnKind, ownNumbers, settledState } from "./actors.ts";
import { assist, isResting, strike } from "./hunt.ts";
import { motionColumns, move, steeredTurn, steeringOf, velocityFor } from "./motion.ts";

export interface Step {
  /** Those that it changes. */
  readonly columns: Map<string, Node>;
  readonly terms: ReadonlyMap<string, Vec>;
}

/** A predator with no rule chases the nearest prey. */
function follow(context: Context, kind: Kind, actor: Actor): void {
  const { me } = actor;
  if (kind.rule === undefined) {
    if (me.layer === "prey") return;
    return chase(context, actor, closestOf(context, groupAround(context, me, "prey")));
  }
  const { effects } = context;
  const { value, at } = invoke(context, kind.rule, me);
  if (value.type !== "nothing" && context.effects === effects) {
    throw new Mistake('A rule\'s result is not used. Act on it, as in steer("name", v).', at);
  }
}

export function stepOf(context: Context, layer: LivingLayer): Step {
  const { g, definition, zero } = context;
  const hunts = layer === "predators";
  const self = boundAgent(g, layer, SELF);
  const actors = definition.kinds[layer].map((kind) =>
    asActor(context, layer, "rule", kind, (actor) => follow(context, kind, actor))
  );
  const merged = (choose: (actor: Actor) => Node) =>
    ofOwnKind(context, layer, ({ index }) => choose(actors[index]));
  const numbers = ownNumbers(context, layer);
  const resting = hunts ? isResting(context) : g.false;
  const terms = new Map([...definition.terms[layer].keys()].map((name) => {
    const term = zero.map((none, axis) => merged(({ terms }) => terms.get(name)?.[axis] ?? none));
    return [name, choose(g, resting, zero, term)];
  }));

  const now = velocityOf(context, self);
  const kept = times(g, now, g.select(resting, 1, numbers.inertia));
  const wish = [...terms.values()].reduce((sum, term) => plus(g, sum, term), kept);
  const free = drawing(context, layer, () => velocityFor(context, numbers, now, wish));
  const steering = steeringOf(context, layer);
  const { direction: asked, either } = steering;
  const assisted = hunts ? assist(context, self, numbers, asked) : undefined;
  const heading = turn(
    g,
    unit(g, now),
    assisted?.direction ?? asked,
    steeredTurn(context, numbers),
  );
  const chosen = times(g, heading, numbers.maxSpeed).map((part, axis) => either(part, free[axis]));
  const velocity = times(g, chosen, merged(({ throttle }) => throttle));

  const columns = new Map([
    ...motionColumns(
      move(context, layer, { position: positionOf(context, self), velocity }, steering),
    ),
    ...settledState(context, layer, ({ index }, column) => actors[index].me.read(column)),
  ]);
  if (assisted !== undefined) {
    const target = either(assisted.target, merged(({ target }) => target ?? g.nobody));
    const chases = actors.map(({ target }) => target !== undefined);
    for (const entry of strike(context, numbers, columns, target, chases)) columns.set(...entry);
  }
  for (const fate of ["dies", "breeds"] as const) {
    const mask = merged((actor) => actor[fate]);
    if (mask !== g.false) columns.set(SCRATCH[fate], g.select(mask, 1, 0));
  }
  return { columns, terms };
}
