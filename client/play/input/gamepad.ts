import { AT_REST, type Stick } from "../steering/controls.ts";
import type { Point } from "../../render/camera/camera.ts";

/** A stick that is pushed less far than this is at rest. */
const DEAD_ZONE = 0.3;
/** Buttons by their numbers in the standard layout. */
const BUTTON = { a: 0, x: 2, dive: 4, climb: 5, trigger: 7, up: 12, down: 13, left: 14, right: 15 };

/** What is read of a browser's `Gamepad`. */
export interface PadState {
  readonly index: number;
  readonly mapping: string;
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly pressed: boolean }[];
}

/** What the gamepads ask for in one picture. The three flags are true only as a press begins. */
export interface PadInput {
  readonly stick: Stick;
  /** The right stick. */
  readonly view: Point;
  readonly pushed: boolean;
  readonly dash: boolean;
  readonly swap: boolean;
}

function stickOf(x = 0, y = 0): Point | null {
  return Math.hypot(x, y) > DEAD_ZONE ? { x, y } : null;
}

/** Reads all connected gamepads as one. */
export class GamepadReader {
  /** Pedals and throttles also pass for gamepads, and their axes rest at one end. */
  readonly #centred = new Set<number>();
  #down = { pushed: false, dash: false, swap: false };

  read(connected: readonly (PadState | null)[]): PadInput {
    const pads = connected.filter((pad) => pad !== null);
    for (const { index, mapping, axes: [x, y] } of pads) {
      if (mapping === "standard" || stickOf(x, y) === null) this.#centred.add(index);
    }
    const trusted = pads.filter(({ index }) => this.#centred.has(index));
    const standard = pads.filter(({ mapping }) => mapping === "standard");
    const held = (button: number) => Number(trusted.some((pad) => pad.buttons[button]?.pressed));
    const tilt = (some: PadState[], axis: number) =>
      some.map(({ axes }) => stickOf(axes[axis], axes[axis + 1])).find(Boolean);
    const { x, y } = tilt(trusted, 0) ??
      { x: held(BUTTON.right) - held(BUTTON.left), y: held(BUTTON.down) - held(BUTTON.up) };
    const before = this.#down;
    const down = this.#down = {
      pushed: x !== 0 || y !== 0,
      dash: held(BUTTON.a) + held(BUTTON.trigger) > 0,
      swap: held(BUTTON.x) > 0,
    };
    return {
      stick: { x, y, climb: held(BUTTON.climb) - held(BUTTON.dive) },
      view: tilt(standard, 2) ?? AT_REST,
      pushed: down.pushed && !before.pushed,
      dash: down.dash && !before.dash,
      swap: down.swap && !before.swap,
    };
  }
}
