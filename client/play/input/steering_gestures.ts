import type { Point } from "../../render/camera/camera.ts";
import { distance, SLOP } from "./gestures.ts";

/** What pointers can mean while a creature is steered. Points are on the screen. */
export interface SteeringHandlers {
  /** The viewer holds a point to steer towards, or (null) lets go. */
  point(at: Point | null): void;
  dash(): void;
  /** Two fingers have spread by a factor, and the point between them has moved. */
  pinch(factor: number, dx: number, dy: number): void;
}

/** One pointer steers. A second one dashes if it taps, and if it moves, both pinch. */
export class SteeringGestures {
  readonly #held = new Map<number, Point>();
  /** Where each further pointer came down, for as long as it may still turn out to be a tap. */
  readonly #taps = new Map<number, Point>();
  /** A pinch lasts until every finger is up, so that the last one to lift does not steer. */
  #pinching = false;

  constructor(private readonly handlers: SteeringHandlers) {}

  down(id: number, at: Point): void {
    this.#held.set(id, at);
    if (this.#held.size > 1) this.#taps.set(id, at);
    this.#point();
  }

  move(id: number, at: Point): void {
    const from = this.#held.get(id);
    if (from === undefined) return;
    this.#held.set(id, at);
    this.#pinching ||= distance(at, this.#taps.get(id) ?? at) > SLOP.finger;
    this.#point();
    const [first, second] = this.#held.keys();
    const pivot = this.#held.get(id === first ? second : first);
    if (!this.#pinching || pivot === undefined || (id !== first && id !== second)) return;
    const factor = Math.max(1, distance(at, pivot)) / Math.max(1, distance(from, pivot));
    this.handlers.pinch(factor, (at.x - from.x) / 2, (at.y - from.y) / 2);
  }

  up(id: number): void {
    if (this.#taps.has(id) && !this.#pinching) this.handlers.dash();
    this.cancel(id);
  }

  cancel(id: number): void {
    if (!this.#held.delete(id)) return;
    this.#taps.delete(id);
    // Whichever is now the first takes over the steering.
    const [first] = this.#held.keys();
    this.#taps.delete(first);
    this.#pinching &&= this.#held.size > 0;
    this.#point();
  }

  #point(): void {
    const [first = null] = this.#held.values();
    this.handlers.point(this.#pinching ? null : first);
  }
}
