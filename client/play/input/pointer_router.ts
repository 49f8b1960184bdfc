import type { Point } from "../../render/camera/camera.ts";
import type { Gestures } from "./gestures.ts";
import type { SteeringGestures } from "./steering_gestures.ts";

/**
 * Hands pointers to the usual gestures or to those that steer. The first pointer down settles which,
 * until the last is up, so a change of tool or a lost creature never turns one into the other.
 */
export class PointerRouter {
  readonly #down = new Set<number>();
  #gestures: Gestures | SteeringGestures;

  constructor(private readonly usual: Gestures, private readonly steered: SteeringGestures) {
    this.#gestures = usual;
  }

  /** @param steers Whether a touch that begins now is one that steers. */
  down(id: number, at: Point, finger: boolean, steers: boolean): void {
    if (this.#down.size === 0 && steers) this.#gestures = this.steered;
    this.#down.add(id);
    this.#gestures.down(id, at, finger);
  }

  move(id: number, at: Point, finger: boolean): void {
    this.#gestures.move(id, at, finger);
  }

  up(id: number, at: Point, finger: boolean): void {
    this.#gestures.up(id, at, finger);
    this.#lift(id);
  }

  cancel(id: number): void {
    this.#gestures.cancel(id);
    this.#lift(id);
  }

  #lift(id: number): void {
    this.#down.delete(id);
    if (this.#down.size === 0) this.#gestures = this.usual;
  }
}
