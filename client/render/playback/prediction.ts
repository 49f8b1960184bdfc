import { TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";
import { Body } from "../../../shared/engine/body.ts";
import { clamp } from "../../../shared/engine/math.ts";
import { Vector } from "../../../shared/engine/vector.ts";
import type { PlaybackFrame } from "./bodies.ts";
import { bodiesOf, type Creature, Forecast, nearestImage } from "./forecast.ts";
import type { SteeredArena, TimedInput } from "./forecast.ts";
import type { Playback } from "./playback.ts";
import { wrapped } from "./wrap.ts";

/** The time constants, in ticks, at which an error of place and one of heading die away. */
const PLACE_TICKS = 7;
const HEADING_TICKS = 4;
/** A correction moves a creature at no more than this share of its own speed. */
export const MOST_CORRECTION = 0.5;
/** A creature is predicted for this long after it is let go, so that a gap between two keys is no jolt. */
const LINGER_TICKS = TICKS_PER_SECOND / 2;
/** A move of this many grid steps gives a heading as it is. A shorter one is averaged. */
const TRUSTED_MOVE = 12;
const LEAST_TRUST = 0.3;

/**
 * Shows one creature where the arena will have it when the present input gets there, and so ahead
 * of everything else. Each frame that arrives starts a new forecast. The difference from the old one
 * is kept as an error that dies away, so the picture never jumps. A creature that is let go falls
 * back into playback in the same way.
 */
export class Prediction {
  /** Oldest first. The first may be long past. */
  readonly #inputs: TimedInput[] = [];
  #forecast: Forecast | null = null;
  readonly #believed = new Body();
  /** What is drawn, less what is believed. */
  readonly #error = new Body();
  #ahead = false;
  #tick = 0;
  #jumpedAt = -Infinity;

  constructor(readonly creature: Creature) {}

  /** Records the input that is held from a tick of the `InputClock` on. */
  hold(input: TimedInput): void {
    const inputs = this.#inputs;
    while (inputs.length > 0 && inputs.at(-1)!.tick >= input.tick) inputs.pop();
    inputs.push(input);
  }

  /**
   * Moves the creature in the pose. Call once after each `Playback.advance`.
   *
   * @param tick That of the `InputClock`.
   * @param running False while the world stands still, when there is nothing to predict.
   */
  apply(playback: Playback, arena: SteeredArena, tick: number, running: boolean): void {
    const { pose, frames, periods } = playback;
    const { kind, id } = this.creature;
    const bodies = bodiesOf(pose, kind);
    const row = frames.length === 0 ? -1 : bodies.rowOf(id);
    const elapsed = running ? Math.max(0, tick - this.#tick) : 1;
    this.#tick = tick;
    for (const frame of frames) {
      if (frame.tick <= (this.#forecast?.tick ?? -Infinity)) continue;
      this.#observe(frame, arena, playback, running);
    }
    const forecast = this.#forecast;
    if (row < 0 || forecast === null || forecast.tick > frames.at(-1)!.tick) return this.#forget();

    const played = new Body().load(bodies, row);
    const speed = played.velocity.length;
    played.velocity.normalise();
    const last = this.#inputs.at(-1);
    const held = last !== undefined && (last.direction !== null || tick < last.tick + LINGER_TICKS);
    // Playback that has yet to reach a jump would take the creature back to where it was.
    const jumping = this.#jumpedAt > pose.tick;
    const ahead = running && (held || (this.#ahead && jumping));
    const predicted = forecast.at(tick, this.#inputs);
    const [shown, other] = ahead ? [predicted, played] : [played, predicted];
    if (ahead !== this.#ahead && !jumping) {
      this.#absorb(running ? other : this.#believed, shown, playback);
    }
    this.#ahead = ahead;
    this.#believed.position.copy(shown.position);
    this.#believed.velocity.copy(shown.velocity);
    this.#decay(elapsed, forecast.pace);

    const { position, velocity } = shown;
    position.add(this.#error.position);
    position.set(
      wrapped(position.x, periods.x),
      wrapped(position.y, periods.y),
      wrapped(position.z, periods.z),
    );
    velocity.add(this.#error.velocity).normalise();
    velocity.scale(ahead ? forecast.pace : speed);
    shown.store(bodies, row);
    if (ahead && jumping) bodies.alpha[row] = 1;
  }

  #forget(): void {
    this.#forecast = null;
    this.#ahead = false;
    this.#error.position.set(0, 0);
    this.#error.velocity.set(0, 0);
    this.#inputs.splice(0, this.#inputs.length - 1);
  }

  /** Starts a new forecast from a frame that has the creature. */
  #observe(frame: PlaybackFrame, arena: SteeredArena, playback: Playback, running: boolean): void {
    const { kind, id } = this.creature;
    const [old, inputs, tick] = [this.#forecast, this.#inputs, this.#tick];
    const bodies = bodiesOf(frame, kind);
    const row = bodies.rowOf(id);
    if (row < 0) return;
    const next = this.#forecast = new Forecast(arena, frame, kind, row, tick - frame.tick);
    if (old === null) return;
    if (bodies.jumped[row] || bodies.from[row] < 0) {
      this.#jumpedAt = frame.tick;
      this.#error.position.set(0, 0);
      return;
    }
    // Frames have no heading, and their places are rounded. So the heading that was expected is
    // turned by the angle between the move that was expected and the one that was made.
    const expected = old.at(frame.tick, inputs);
    const made = new Vector().copy(next.position).add(old.position, -1);
    nearestImage(made, playback.periods);
    const trust = clamp(made.length / (TRUSTED_MOVE * arena.space.grid), LEAST_TRUST, 1);
    const due = expected.position.add(old.position, -1);
    if (made.normalise() && due.normalise()) {
      expected.velocity.add(made.add(due, -1), trust).normalise();
    }
    next.heading.copy(expected.velocity);
    if (this.#ahead && running) this.#absorb(old.at(tick, inputs), next.at(tick, inputs), playback);
    while (inputs.length > 1 && inputs[1].tick <= frame.tick) inputs.shift();
  }

  /** Keeps the picture where it is, as what is believed changes from one state to another. */
  #absorb(from: Body, to: Body, { periods }: Playback): void {
    nearestImage(this.#error.position.add(from.position).add(to.position, -1), periods);
    this.#error.velocity.add(from.velocity).add(to.velocity, -1);
  }

  #decay(ticks: number, pace: number): void {
    const { position, velocity } = this.#error;
    const { length } = position;
    const closed = length * (1 - Math.exp(-ticks / PLACE_TICKS));
    position.cap(length - Math.min(closed, MOST_CORRECTION * pace * ticks));
    velocity.scale(Math.exp(-ticks / HEADING_TICKS));
  }
}
