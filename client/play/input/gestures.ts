import type { Point } from "../../render/camera/camera.ts";

/** What pointers can mean. Points are on the screen. */
export interface GestureHandlers {
  /** Whether there is anywhere to pan to. If not, a drag goes on aiming and acts where it ends. */
  canPan(): boolean;
  /** The viewer points at a place, or (null) no longer does. */
  aim(at: Point | null, finger: boolean): void;
  tap(at: Point): void;
  pan(dx: number, dy: number): void;
  zoom(factor: number, at: Point): void;
}

/** How many pixels a press can wander and still be a tap. */
export const SLOP = { finger: 12, mouse: 6 };

/** Tells taps, drags and pinches apart. */
export class Gestures {
  readonly #held = new Map<number, Point>();
  /** Where the press began, for as long as it may still turn out to be a tap. */
  #start: Point | null = null;

  constructor(private readonly handlers: GestureHandlers) {}

  down(id: number, at: Point, finger: boolean): void {
    this.#held.set(id, at);
    this.#start = this.#held.size === 1 ? at : null;
    this.handlers.aim(this.#start, finger);
  }

  move(id: number, at: Point, finger: boolean): void {
    const { handlers } = this;
    let from = this.#held.get(id);
    if (from === undefined) return finger ? undefined : handlers.aim(at, false);
    this.#held.set(id, at);
    if (this.#start !== null) {
      const slop = finger ? SLOP.finger : SLOP.mouse;
      if (distance(at, this.#start) <= slop || !handlers.canPan()) return handlers.aim(at, finger);
      from = this.#start;
      this.#start = null;
      handlers.aim(null, finger);
    }
    if (this.#held.size === 1) return handlers.pan(at.x - from.x, at.y - from.y);
    const [first, second] = this.#held.keys();
    if (id !== first && id !== second) return;
    // Zooming about the finger that stays, then panning what is left, keeps both on their spots.
    const pivot = this.#held.get(id === first ? second : first)!;
    const factor = Math.max(1, distance(at, pivot)) / Math.max(1, distance(from, pivot));
    handlers.zoom(factor, pivot);
    handlers.pan(
      (at.x - pivot.x - factor * (from.x - pivot.x)) / 2,
      (at.y - pivot.y - factor * (from.y - pivot.y)) / 2,
    );
  }

  up(id: number, at: Point, finger: boolean): void {
    if (!this.#held.delete(id)) return;
    if (this.#start !== null) this.handlers.tap(at);
    this.#start = null;
    this.handlers.aim(finger ? null : at, finger);
  }

  /** A pointer left the viewport or was taken over by the system. */
  cancel(id: number): void {
    this.#held.delete(id);
    this.#start = null;
    this.handlers.aim(null, false);
  }
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
