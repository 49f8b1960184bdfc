/** Where to go, in words and as a tone, for someone who cannot see the arena. */
import { clamp } from "../../shared/engine/math.ts";
import type { Note } from "./cues.ts";

/** An offset on the screen, to the right and down, in eighths of the view's shorter side. */
export interface Offset {
  readonly x: number;
  readonly y: number;
}

export interface Target extends Offset {
  /** What it is, such as "Large flock". */
  readonly name: string;
  /** Whether it is to be fled from. */
  readonly danger?: boolean;
}

const DIRECTIONS = [
  ...["right", "lower right", "down", "lower left"],
  ...["left", "upper left", "up", "upper right"],
];
/** The distances up to which something is here or near, and from which it is far. */
const RANGE = { here: 0.5, near: 1.5, far: 4.5 };
/** A flock at this distance is worth half as much as one that is here. */
const HALF_WORTH = 3;
/** A flock is large from this many prey, or from this share of them all. */
const LARGE = { count: 30, share: 0.25 };
const LEAST_FLOCK = 3;
/** Cells in a row of the grid in which prey are counted. No view is as wide. */
const ROW = 1 << 12;

/** The crowd that is best worth going to, by its size and its distance. Null if there is no prey. */
export function bestFlock(prey: readonly Offset[]): Target | null {
  const cells = new Map<number, { count: number; x: number; y: number }>();
  for (const { x, y } of prey) {
    const key = ROW * Math.round(y) + Math.round(x);
    const cell = cells.get(key) ?? { count: 0, x: 0, y: 0 };
    cells.set(key, { count: cell.count + 1, x: cell.x + x, y: cell.y + y });
  }
  let best = { count: 0, x: 0, y: 0, worth: 0 };
  for (const [key, own] of cells) {
    let [count, x, y] = [0, 0, 0];
    for (let at = 0; at < 9; at++) {
      const cell = cells.get(key + ROW * (Math.floor(at / 3) - 1) + at % 3 - 1);
      if (cell !== undefined) [count, x, y] = [count + cell.count, x + cell.x, y + cell.y];
    }
    // Its own cell counts again, or the best place could be the gap between two flocks.
    const worth = (count + 3 * own.count) / (HALF_WORTH + Math.hypot(x, y) / count);
    if (worth > best.worth) best = { count, x: x / count, y: y / count, worth };
  }
  const { count, x, y } = best;
  if (count === 0) return null;
  const large = count >= Math.min(LARGE.count, LARGE.share * prey.length);
  return { x, y, name: count < LEAST_FLOCK ? "Stray prey" : large ? "Large flock" : "Small flock" };
}

/** Such as "Large flock, upper left". */
export function hintOf({ name, x, y, danger }: Target): string {
  const distance = Math.hypot(x, y);
  // Even a predator that is upon you is on one side.
  if (distance < RANGE.here && !danger) return `${name}, here`;
  const eighth = Math.round(Math.atan2(y, x) / (Math.PI / 4));
  const range = distance < RANGE.near ? ", near" : distance > RANGE.far ? ", far" : "";
  return `${name}, ${DIRECTIONS.at(eighth)}${range}`;
}

/**
 * A beep from the target's side, an octave higher for straight up and lower for straight down, and
 * the milliseconds until the next, which shorten as it nears.
 */
export function beaconOf({ x, y, danger }: Target): { note: Note; wait: number } {
  const distance = Math.hypot(x, y);
  const span = Math.max(distance, RANGE.here);
  const timbre = danger
    ? { wave: "sawtooth", volume: 0.3 } as const
    : { wave: "sine", volume: 0.45 } as const;
  return {
    note: { ...timbre, pitch: 520 * 2 ** (-y / span), pan: x / span, length: 0.09 },
    wait: clamp(140 * distance, 120, 800),
  };
}
