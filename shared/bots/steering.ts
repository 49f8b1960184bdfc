/** Where bots mean to steer. */
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { AgentKind } from "../engine/model.ts";
import type { Random } from "../engine/random.ts";
import { Vector } from "../engine/vector.ts";
import type { Mover, Sight } from "./sight.ts";

/** A moment at which a bot looks at its creature. */
export interface SteeringTurn {
  readonly sight: Sight;
  readonly kind: AgentKind;
  readonly me: Mover;
  /** Ticks until its input lands. */
  readonly delay: number;
  /** What it chose at its last look. */
  readonly last: Intent | null;
  readonly random: Random;
}

export interface Intent {
  readonly direction: Vector;
  readonly dash: boolean;
}

/** Returns null to let go. */
export type SteeringStrategy = (turn: SteeringTurn) => Intent | null;

/** How many of the nearest prey a thoughtful bot weighs at one look. */
const CANDIDATES = 40;
/** The chance that a random bot changes course at a look: about once a second. */
const WHIM = 0.15;
/** A thoughtful prey runs from a predator that could reach it in this many ticks. */
const ALARM_TICKS = 0.6 * TICKS_PER_SECOND;
/** How many neighbours it keeps company with. */
const FRIENDS = 10;

function wander({ last, random }: SteeringTurn): Intent {
  if (last !== null && random.next() >= WHIM) return { ...last, dash: false };
  const direction = new Vector().set(random.normal(), random.normal(), random.normal());
  return { direction, dash: random.next() < 0.5 };
}

/** The agents nearest to a creature, each where it will be from there once the input lands. */
function foresee({ sight, me, delay }: SteeringTurn, kind: AgentKind, most: number): Mover[] {
  const others = sight.nearest(kind, me.position, most);
  for (const { position, velocity } of others) {
    position.add(velocity, delay).add(me.velocity, -delay);
  }
  return others;
}

function centreOf(movers: readonly Mover[], field: "position" | "velocity"): Vector {
  return movers.reduce((sum, mover) => sum.add(mover[field], 1 / movers.length), new Vector());
}

/** Cuts off the crowd that is best for the time that it takes to reach, and dashes into it. */
function intercept(turn: SteeringTurn): Intent | null {
  const { sight, me } = turn;
  const { speed, turn: rate } = sight.agility("predator");
  const { strike } = sight.handling.predator;
  const prey = foresee(turn, "prey", CANDIDATES);
  const gap = new Vector();
  let best: Intent | null = null;
  let worth = 0;
  for (const { position, velocity } of prey) {
    const direction = new Vector().copy(position);
    let ticks = 0;
    for (let guess = 0; guess < 2; guess++) {
      ticks = Math.min(direction.length / speed, 1.5 * TICKS_PER_SECOND);
      direction.copy(position).add(velocity, ticks);
    }
    const cosine = direction.dot(me.velocity) / (direction.length * speed || 1);
    const turning = (Math.PI / 2) * (1 - cosine) / rate;
    const crowd = prey.filter((other) =>
      gap.copy(other.position).add(position, -1).length < strike
    ).length;
    const value = sight.worth(crowd) / (direction.length / speed + turning + TICKS_PER_SECOND / 2);
    if (!(value > worth)) continue;
    worth = value;
    best = { direction, dash: cosine > 0.5 && position.length < 4 * strike };
  }
  return best;
}

/** Makes for the middle of its neighbours, and sidesteps a predator that bears down on it. */
function shelter(turn: SteeringTurn): Intent | null {
  const { sight, me } = turn;
  const friends = foresee(turn, "prey", FRIENDS + 1).filter(({ id }) => id !== me.id);
  const direction = centreOf(friends, "position");
  const strayed = direction.length > 2 * sight.handling.prey.company;
  direction.add(centreOf(friends, "velocity"), TICKS_PER_SECOND / 3).normalise();
  const range = ALARM_TICKS * sight.agility("predator").speed;
  const threats = foresee(turn, "predator", 3).filter(({ position, velocity }) =>
    position.length < range && position.dot(velocity) < 0
  );
  for (const { position, velocity } of threats) {
    const path = new Vector().copy(velocity);
    path.normalise();
    const aside = new Vector().add(position, -1).add(path, position.dot(path));
    aside.normalise();
    direction.add(aside.add(path), 2 * (1 - position.length / range));
  }
  const pressed = threats.some(({ position }) => position.length < range / 2);
  return { direction, dash: pressed || (strayed && threats.length === 0) };
}

export const STEERING = {
  idle: () => null,
  random: wander,
  /** Points at the nearest prey, where it is now. */
  naive: ({ sight, kind, me }) => {
    const other = sight.nearest("prey", me.position, kind === "prey" ? 2 : 1).at(-1);
    return other ? { direction: other.position, dash: false } : null;
  },
  thoughtful: (turn) => turn.kind === "predator" ? intercept(turn) : shelter(turn),
} satisfies Record<string, SteeringStrategy>;
