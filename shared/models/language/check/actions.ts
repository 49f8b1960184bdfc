/** What an agent's functions can do to it. Each action holds only where the guard does. */
import { quote } from "../../../engine/errors.ts";
import { confine } from "../ir/geometry.ts";
import { type LivingLayer, POSITION, VELOCITY } from "../ir/program.ts";
import { choose, plus, unit, type Vec } from "../ir/vectors.ts";
import { MAX_NAME_LENGTH, MAX_TERMS } from "../limits.ts";
import { Mistake, type Span } from "../source_error.ts";
import { offsetOf } from "./agents.ts";
import { builtIn, type Call, type Meaning } from "./call.ts";
import type { Actor, Context } from "./context.ts";
import type { StateSpec } from "./definition.ts";
import { amountOf, expect, suggest, textOf, vectorOf } from "./expect.ts";
import { type Agent, type Given, NOTHING, vector } from "./values.ts";

function ruleActor({ context, name, at }: Call): Actor {
  const { actor, binders } = context;
  if (binders.length > 0) {
    const message = `"${name}" cannot be inside a function over a group. Use it on the result.`;
    throw new Mistake(message, at);
  }
  if (actor?.role !== "rule") {
    throw new Mistake(`"${name}" belongs in the rule of a prey or a predator.`, at);
  }
  context.effects++;
  return actor;
}

function addTerm(context: Context, actor: Actor, name: string, term: Vec, sentence: string): void {
  const { g, guard, zero, definition } = context;
  const sentences = definition.terms[actor.me.layer as LivingLayer];
  sentences.set(name, sentences.get(name) || sentence);
  if (sentences.size > MAX_TERMS) {
    throw new Mistake(`There may be at most ${MAX_TERMS} names of terms.`, context.at);
  }
  actor.terms.set(name, plus(g, actor.terms.get(name) ?? zero, choose(g, guard, term, zero)));
}

/** Makes a prey the predator's target, and turns towards it. */
export function chase(context: Context, actor: Actor, prey: Agent): void {
  const { g, guard, zero } = context;
  const chasing = g.and(guard, prey.exists);
  // Only the last of several calls pulls.
  const before = actor.terms.get("pursuit") ?? zero;
  const pull = actor.wishFor(unit(g, offsetOf(context, prey)));
  addTerm(context, actor, "pursuit", zero, "It turns towards its target as fast as it can.");
  actor.terms.set("pursuit", choose(g, chasing, pull, before));
  actor.target = g.select(chasing, prey.row!, actor.target ?? g.nobody);
}

export const ACTIONS: Readonly<Record<string, Meaning>> = {
  steer: builtIn(2, 3, (call) => {
    const [name, , help] = call.args;
    const term = call.vector(1);
    const label = textOf(name, MAX_NAME_LENGTH).trim();
    if (label === "") throw new Mistake('Give the term a name, such as "cohesion".', name.at);
    addTerm(call.context, ruleActor(call), label, term, help ? textOf(help) : "");
    return vector(term);
  }),
  chase: builtIn(1, 1, (call) => {
    const [actor, prey] = [ruleActor(call), expect(call.args[0], "agent")];
    if (actor.me.layer !== "predators" || prey.layer !== "prey" || prey.row === undefined) {
      throw new Mistake("A predator chases one prey, as in chase(me.prey().closest).", call.at);
    }
    chase(call.context, actor, prey);
    return NOTHING;
  }),
  throttle: builtIn(1, 1, (call) => {
    const [actor, { g, context }] = [ruleActor(call), call];
    actor.throttle = g.select(context.guard, g.clamp(call.number(0), 0, 1), actor.throttle);
    return NOTHING;
  }),
  breed: builtIn(0, 0, (call) => {
    const actor = ruleActor(call);
    actor.breeds = call.g.or(actor.breeds, call.context.guard);
    return NOTHING;
  }),
  die: builtIn(0, 0, (call) => {
    const actor = ruleActor(call);
    actor.dies = call.g.or(actor.dies, call.context.guard);
    return NOTHING;
  }),
};

function assignable(context: Context, { role, me }: Actor): Map<string, StateSpec> {
  const motion = (columns: readonly string[]): StateSpec => ({
    type: "vector",
    columns: columns.slice(0, context.geometry.dimensions),
  });
  const state = new Map(context.definition.state[me.layer]);
  if (role === "start") state.set("position", motion(POSITION)).set("velocity", motion(VELOCITY));
  return state;
}

/** As in `me.energy = 1`. */
export function assignState(
  context: Context,
  owner: Given,
  word: { name: string } & Span,
  given: Given,
): void {
  const { g, actor, guard, binders } = context;
  const { name } = word;
  if (actor?.role === "attack") {
    throw new Mistake('"attack" only answers. Change a predator\'s state in its "feed".', word);
  }
  if (owner.value !== actor?.me || binders.length > 0) {
    const message = "An agent can change only its own state, and not in a function over a group.";
    throw new Mistake(owner.value.type === "vector" ? "Assign a whole vector." : message, owner.at);
  }
  const state = assignable(context, actor);
  const spec = state.get(name);
  if (spec === undefined) {
    const fix = /^(position|velocity|heading|speed)$/.test(name)
      ? "Move it with steer and throttle."
      : state.size === 0
      ? `Declare it among the kind's options, as in state: { ${name}: 0 }.`
      : suggest(name, [...state.keys()]);
    throw new Mistake(`${quote(name)} is not in this agent's state. ${fix}`, word);
  }
  if (spec.type === "truth") expect(given, "truth");
  let parts = spec.type === "vector" ? vectorOf(context, given) : [amountOf(context, given)];
  if (name === "position") parts = confine(g, context.geometry, parts);
  spec.columns.forEach((column, axis) => {
    actor.changes.set(column, g.select(guard, parts[axis], actor.me.read(column)));
  });
  context.effects++;
}
