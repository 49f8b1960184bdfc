import type { Sprites } from "../backend/sprites.ts";
import { HISTORY_TICKS } from "../playback/playback.ts";
import { shortest } from "../playback/wrap.ts";
import type { RenderState } from "./render_state.ts";

/** About the most trail segments in one population. A crowd gets longer and fewer ones. */
const BUDGET = 6000;
const FINEST_TICKS = 2;

/** How to draw a trail. Reuse one: fractions passed as arguments would be boxed for each body. */
export interface Stroke {
  /** Ticks from one corner to the next. */
  segment: number;
  /** In pixels, at the body. */
  width: number;
  colour: number;
  alpha: number;
}

/** How many ticks each segment of a trail spans, when `count` bodies have one. */
export function segmentTicks(count: number): number {
  return Math.max(FINEST_TICKS, Math.ceil((HISTORY_TICKS * count) / BUDGET));
}

/**
 * Adds a body's recent path, from the frames already played. It ends at a jump, and runs
 * on past an edge that wraps.
 */
export function addTrail(
  sprites: Sprites,
  { camera, playback }: RenderState,
  layer: "prey" | "predators",
  row: number,
  { segment, width, colour, alpha }: Stroke,
): void {
  const { frames, pose, periods } = playback;
  const bodies = pose[layer];
  camera.placeBody(bodies, row);
  const { image } = camera;
  let x = camera.px;
  let y = camera.py;
  let age = 0;
  let from = bodies.from[row];
  for (let index = Math.min(playback.cursor, frames.length - 1); index >= 0 && from >= 0; index--) {
    const { tick } = frames[index];
    const past = frames[index][layer];
    const next = past.jumped[from] === 1 || index === 0 ? -1 : past.from[from];
    // Corners sit on fixed ticks, so that a trail lies still instead of crawling along its path.
    if (next < 0 || Math.floor(tick / segment) !== Math.floor(frames[index - 1].tick / segment)) {
      camera.project(
        image.x + shortest(past.x[from] - image.x, periods.x),
        image.y + shortest(past.y[from] - image.y, periods.y),
        image.z + shortest(past.z[from] - image.z, periods.z),
      );
      const { px: toX, py: toY } = camera;
      const toAge = pose.tick - tick;
      const life = 1 - (age + toAge) / (2 * HISTORY_TICKS);
      if (life <= 0) return;
      sprites.line(x, y, toX, toY, width * (0.35 + 0.65 * life), colour, alpha * life * life);
      x = toX;
      y = toY;
      age = toAge;
    }
    from = next;
  }
}
