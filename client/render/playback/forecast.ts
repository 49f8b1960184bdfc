import { TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";
import { Body } from "../../../shared/engine/body.ts";
import { fence, mirror } from "../../../shared/engine/flocking/geometry.ts";
import type { AgentKind } from "../../../shared/engine/model.ts";
import { type Direction, keepInside, turnHeading } from "../../../shared/engine/steering.ts";
import { Vector } from "../../../shared/engine/vector.ts";
import type { ArenaInfo } from "../../../shared/protocol/messages.ts";
import type { Bodies, PlaybackFrame } from "./bodies.ts";
import { type Periods, periodsOf, shortest } from "./wrap.ts";

/** A strike is foreseen among this many of the nearest prey. */
const MOST_TARGETS = 48;

/** A predator or a prey, by its id. */
export interface Creature {
  readonly kind: AgentKind;
  readonly id: number;
}

/** A direction, or null for letting go, and the first tick at which the arena will have it. */
export interface TimedInput {
  readonly tick: number;
  readonly direction: Direction | null;
}

/** An arena in which creatures can be steered. */
export type SteeredArena = Required<
  Pick<ArenaInfo, "space" | "look" | "stepsPerSecond" | "handling">
>;

export function bodiesOf(frame: PlaybackFrame, kind: AgentKind): Bodies {
  return kind === "prey" ? frame.prey : frame.predators;
}

/** Makes an offset the shortest of its images. */
export function nearestImage(offset: Vector, { x, y, z }: Periods): Vector {
  return offset.set(shortest(offset.x, x), shortest(offset.y, y), shortest(offset.z, z));
}

/**
 * Where a creature goes from one frame on, by the movement that the models share. It knows walls,
 * and a strike on prey that fly straight on. It does not know obstacles, or what the model does
 * with a creature that is let go.
 */
export class Forecast {
  /** The tick of the frame, and the creature's place and unit heading in it. */
  readonly tick: number;
  readonly position: Vector;
  readonly heading: Vector;

  readonly #arena: SteeredArena;
  readonly #kind: AgentKind;
  readonly #periods: Periods;
  /** The ticks in one of the model's steps. */
  readonly #stepTicks: number;
  /** Travel in one step: when steered, and as it was last seen. */
  readonly #speed: number;
  readonly #seenSpeed: number;
  /** For a predator, the prey that it may strike at, each with its travel in one step. */
  readonly #targets: { position: Vector; velocity: Vector }[] = [];

  /** @param ticks How far ahead to look for prey to strike at. */
  constructor(
    arena: SteeredArena,
    frame: PlaybackFrame,
    kind: AgentKind,
    row: number,
    ticks: number,
  ) {
    const { x, y, z, vx, vy, vz, rawChannels: { slow } } = bodiesOf(frame, kind);
    const { speed, slowSpeed = speed } = arena.handling[kind];
    this.#arena = arena;
    this.#kind = kind;
    this.#periods = periodsOf(arena.space);
    this.#stepTicks = TICKS_PER_SECOND / arena.stepsPerSecond;
    this.tick = frame.tick;
    this.position = new Vector().set(x[row], y[row], z[row]);
    this.heading = new Vector().set(vx[row], vy[row], vz[row]);
    this.#seenSpeed = this.heading.length * this.#stepTicks;
    this.#speed = slow?.[row] ? slowSpeed : speed;
    this.heading.normalise();
    if (kind === "predator") this.#findTargets(frame.prey, ticks / this.#stepTicks);
  }

  /** The steered creature's travel in one tick, with no dash. */
  get pace(): number {
    return this.#speed / this.#stepTicks;
  }

  /**
   * The creature at a later tick, with its heading as its velocity. It may be beyond an edge that wraps.
   * @param inputs Oldest first.
   */
  at(tick: number, inputs: readonly TimedInput[]): Body {
    const [body, before] = [new Body(), new Body()];
    body.position.copy(this.position);
    body.velocity.copy(this.heading);
    body.radius = this.#arena.look.preyRadius;
    const steps = (tick - this.tick) / this.#stepTicks;
    for (let step = 0; step < steps; step++) {
      before.position.copy(body.position);
      before.velocity.copy(body.velocity);
      // A step is made at the first whole tick that is not before its moment.
      const madeAt = Math.ceil(this.tick + (step + 1) * this.#stepTicks - 1e-6);
      this.#step(body, inputs.findLast((input) => input.tick <= madeAt)?.direction ?? null, step);
      const over = step + 1 - steps;
      if (over <= 0) continue;
      body.position.scale(1 - over).add(before.position, over);
      body.velocity.scale(1 - over).add(before.velocity, over).normalise();
    }
    return body;
  }

  #step(body: Body, direction: Direction | null, step: number): void {
    const { space, look, handling } = this.#arena;
    const { position, velocity } = body;
    if (direction === null) position.add(velocity, this.#seenSpeed);
    else {
      const wish = this.#strike(position, direction, step) ?? direction;
      position.add(
        turnHeading(velocity, wish, handling[this.#kind].turn),
        direction.pace(this.#speed),
      );
    }
    if (space.periodic) return;
    // A world with a margin has no walls, and only a steered creature is kept from leaving it.
    if (look.margin > 0) return direction === null ? undefined : keepInside(position, space);
    fence(body, space);
    if (space.depth > 0) mirror(body, "z", 0, space.depth);
  }

  /** The unit vector towards the nearest prey, if the model would go for it. */
  #strike(from: Vector, direction: Direction, step: number): Vector | null {
    const [offset, nearest] = [new Vector(), new Vector()];
    let least = Infinity;
    for (const { position, velocity } of this.#targets) {
      offset.copy(position).add(velocity, step + 1).add(from, -1);
      if (offset.dot(offset) >= least) continue;
      least = offset.dot(offset);
      nearest.copy(offset);
    }
    const { strike } = this.#arena.handling.predator;
    return direction.yields(nearest, strike) && nearest.normalise() ? nearest : null;
  }

  #findTargets({ count, x, y, z, vx, vy, vz, alpha }: Bodies, steps: number): void {
    const { position } = this;
    const { space, handling } = this.#arena;
    const reach = handling.predator.strike + (steps + 1) * 2 * space.maxStep;
    const offset = new Vector();
    const near: { distance: number; row: number; position: Vector }[] = [];
    for (let row = 0; row < count; row++) {
      // One that is fading has been caught.
      if (alpha[row] < 1) continue;
      nearestImage(offset.set(x[row], y[row], z[row]).add(position, -1), this.#periods);
      const distance = offset.length;
      if (distance > reach) continue;
      near.push({ distance, row, position: new Vector().copy(position).add(offset) });
    }
    near.sort((a, b) => a.distance - b.distance).splice(MOST_TARGETS);
    for (const { row, position } of near) {
      const velocity = new Vector().set(vx[row], vy[row], vz[row]).scale(this.#stepTicks);
      this.#targets.push({ position, velocity });
    }
  }
}
