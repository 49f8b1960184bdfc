import type { Point } from "../../render/camera/camera.ts";

/** Nearer to the creature than this many pixels, a pointer keeps the direction that it last gave. */
const DEAD_ZONE = 14;

/** A direction on the screen, or 0, 0 for none, and a climb from -1 to 1 in a 3-D world. */
export interface Stick extends Point {
  readonly climb: number;
}

export const AT_REST: Stick = { x: 0, y: 0, climb: 0 };

/** What the player holds on each device. The devices write here, and each picture reads it. */
export class SteeringControls {
  /** Where a finger or the mouse is held down on the screen. */
  pointer: Point | null = null;
  keys: Stick = AT_REST;
  gamepad: Stick = AT_REST;
  #last: Point | null = null;

  get climb(): number {
    return this.keys.climb || this.gamepad.climb;
  }

  /** The direction on the screen that is asked of a creature drawn at a point, or null for none. */
  direction(creature: Point): Point | null {
    const stick = [this.keys, this.gamepad].find(({ x, y }) => x !== 0 || y !== 0);
    if (stick !== undefined || this.pointer === null) return this.#last = stick ?? null;
    const [x, y] = [this.pointer.x - creature.x, this.pointer.y - creature.y];
    return Math.hypot(x, y) > DEAD_ZONE ? this.#last = { x, y } : this.#last;
  }
}
